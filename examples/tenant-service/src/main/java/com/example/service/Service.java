package com.example.service;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** One replica. Start any number of them on one database. */
@SpringBootApplication
public class Service {
  public static void main(String[] arguments) {
    SpringApplication.run(Service.class, arguments);
  }
}
