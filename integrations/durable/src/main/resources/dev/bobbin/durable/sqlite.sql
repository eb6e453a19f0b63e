-- Bobbin's durable calls on SQLite, format 1. The columns of bobbin_calls are db-scheduler's.
-- Times are milliseconds since 1970, UTC.

create table if not exists bobbin_calls (
    task_name text not null,
    task_instance text not null,
    task_data blob,
    execution_time integer not null,
    picked boolean not null,
    picked_by text,
    last_success integer,
    last_failure integer,
    consecutive_failures integer,
    last_heartbeat integer,
    version integer not null,
    primary key (task_instance, task_name)
);

create index if not exists bobbin_calls_due on bobbin_calls (picked, task_name, execution_time);

create table if not exists bobbin_dead_calls (
    task_name text not null,
    task_instance text not null primary key,
    task_data blob,
    attempts integer not null,
    failure text not null,
    died_at integer not null
);

create index if not exists bobbin_dead_calls_age on bobbin_dead_calls (died_at);
