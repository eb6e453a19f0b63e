package dev.bobbin.spring.pooled;

import dev.bobbin.Pool;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** An application with pools on a bean, on a plain class, and on a component of one profile. */
@SpringBootApplication
@Pool(name = "on-bean")
public class Pooled {}
