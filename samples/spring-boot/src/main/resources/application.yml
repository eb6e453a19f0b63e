spring.main.banner-mode: off
logging.pattern.console: "%-15thread %-5X{user} %msg%n"

bobbin:
  pool:
    mail:
      workload: io
      max-threads: 2
  method:
    Mailer.welcome.retry.delay: 50ms
