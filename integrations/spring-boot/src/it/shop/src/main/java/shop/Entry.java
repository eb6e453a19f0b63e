package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class Entry {
    @Id
    String name;

    Entry() {}

    Entry(String name) {
        this.name = name;
    }
}
