package app;

import dagger.Component;
import dev.bobbin.dagger.BobbinModule;
import dev.bobbin.runtime.Bobbin;
import javax.inject.Singleton;

@Singleton
@Component(modules = BobbinModule.class)
interface App {
    SmtpMailerAsync mailer();

    Bobbin bobbin();
}
