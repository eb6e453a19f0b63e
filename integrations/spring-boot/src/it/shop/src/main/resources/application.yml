server:
  address: 127.0.0.1
  port: 0
spring:
  datasource.url: jdbc:sqlite:${database}?journal_mode=WAL&busy_timeout=60000&transaction_mode=IMMEDIATE
  jackson.property-naming-strategy: SNAKE_CASE
  jpa:
    database-platform: org.hibernate.community.dialect.SQLiteDialect
    open-in-view: false
  sql.init.mode: always
  security.user:
    name: ada
    password: secret
  devtools.livereload.enabled: false
management:
  endpoints.web.exposure.include: bobbin, metrics, scheduledtasks
bobbin:
  console:
    port: 0
    token: token-of-the-shops-console
  pool.ledger:
    workload: io
    max-threads: 1
