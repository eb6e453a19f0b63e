package names;

@dev.bobbin.Pool(name = "$L \"quoted\" */ \\u000a \\")
@dev.bobbin.Pool(name = "db-read", workload = dev.bobbin.Workload.MIXED, waitRatio = 1e-9, coreThreads = 1)
@dev.bobbin.Pool(name = "db-read", override = true, prestart = true, keepAlive = "", stallAlarm = "0")
@dev.bobbin.Pool(name = "dbRead")
@dev.bobbin.Pool(name = "DBRead")
final class NamedPools {}
