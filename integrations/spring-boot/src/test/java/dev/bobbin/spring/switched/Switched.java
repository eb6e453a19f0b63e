package dev.bobbin.spring.switched;

import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;

/** An application that has background work only in one profile. */
@SpringBootApplication
public class Switched {
    @Configuration
    @Profile("worker")
    @EnableAsync
    @EnableScheduling
    static class Background {}
}
