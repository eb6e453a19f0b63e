package app;

class BulkMailer extends SmtpMailer {}
