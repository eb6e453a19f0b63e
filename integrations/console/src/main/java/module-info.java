/** A web page that shows a running Bobbin, served by the JDK's HTTP server. */
module dev.bobbin.console {
    requires transitive dev.bobbin.runtime;
    requires jdk.httpserver;
    requires tools.jackson.databind;
    requires static dev.bobbin.durable;
    requires static org.jspecify;

    exports dev.bobbin.console;

    provides dev.bobbin.runtime.ConsoleProvider with
            dev.bobbin.console.settings.ConsoleStarter;
}
