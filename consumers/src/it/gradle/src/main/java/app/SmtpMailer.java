package app;

import javax.inject.Inject;

class SmtpMailer implements Mailer {
    @Inject
    SmtpMailer() {}

    @Override
    public String send() {
        return Thread.currentThread().getName();
    }
}
