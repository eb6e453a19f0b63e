create table if not exists entry (name text primary key);
