package dev.bobbin.consumers.shop;

interface Mailer {
    void send(String address, String text);
}
