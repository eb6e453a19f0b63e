package dev.bobbin.spring.pooled;

import dev.bobbin.Pool;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

@Configuration
@Profile("night")
@Pool(name = "night")
class NightPools {}
