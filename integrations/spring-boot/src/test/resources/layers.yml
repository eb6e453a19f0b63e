size: 12
bobbin:
  drain-timeout: 3s
  pool:
    io:
      coreThreads: 6
      max-threads: ${size}
      queue-alarm: off
    db-read:
      workload: io
      max_threads: 7
---
spring.config.activate.on-profile: big
bobbin.pool.io.maxThreads: 40
