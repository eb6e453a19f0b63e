plugins {
    application
}

repositories {
    mavenLocal()
    mavenCentral()
}

dependencies {
    implementation("dev.bobbin:bobbin-dagger:0.1.0-SNAPSHOT")
    annotationProcessor("dev.bobbin:bobbin-processor:0.1.0-SNAPSHOT")
    annotationProcessor("com.google.dagger:dagger-compiler:2.60.1")
}

application {
    mainClass = "app.Main"
}

tasks.compileJava {
    options.compilerArgs.addAll(listOf("-Xlint:all,-processing", "-Werror"))
}
