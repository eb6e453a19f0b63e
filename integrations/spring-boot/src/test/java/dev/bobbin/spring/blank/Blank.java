package dev.bobbin.spring.blank;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

/** An application whose package holds nothing else. */
@EnableAutoConfiguration
public class Blank {}
