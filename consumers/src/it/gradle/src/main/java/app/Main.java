package app;

public final class Main {
    private Main() {}

    public static void main(String[] args) {
        App app = DaggerApp.create();
        String threads = String.join(
                " ",
                MailerAsync.create(new SmtpMailer(), app.bobbin()).send().join(),
                app.mailer().send().join(),
                BulkMailerAsync.create(new BulkMailer(), app.bobbin()).send().join());
        System.out.println("Ran on " + threads.replaceAll("bobbin-|-\\d+", ""));
    }
}
