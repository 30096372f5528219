package com.example.shop;

import io.millrace.springboot.JdbcBookmarks;
import javax.sql.DataSource;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;

/** Keeps each order that is dropped into in/ as a row of its own inbox, exactly once. */
@SpringBootApplication
public class Shop {
    public static void main(String[] arguments) {
        SpringApplication.run(Shop.class, arguments);
    }

    @Bean
    JdbcBookmarks bookmarks(DataSource dataSource, PlatformTransactionManager transactions) {
        return new JdbcBookmarks(dataSource, transactions);
    }

    @Bean
    RoutesBuilder orders(JdbcTemplate database) {
        return new RouteBuilder() {
            @Override
            public void configure() {
                from("millrace:orders?bookmarks=#bookmarks")
                        .process(exchange -> database.update(
                                "INSERT INTO inbox (message) VALUES (?)",
                                exchange.getMessage().getBody(String.class)))
                        .log("Took ${body}");
            }
        };
    }
}
