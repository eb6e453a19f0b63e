-- Bobbin's durable calls on PostgreSQL, format 1. The columns of bobbin_calls are db-scheduler's.

create table if not exists bobbin_calls (
    task_name text not null,
    task_instance text not null,
    task_data bytea,
    execution_time timestamp with time zone not null,
    picked boolean not null,
    picked_by text,
    last_success timestamp with time zone,
    last_failure timestamp with time zone,
    consecutive_failures integer,
    last_heartbeat timestamp with time zone,
    version bigint not null,
    primary key (task_instance, task_name)
);

create index if not exists bobbin_calls_due on bobbin_calls (picked, task_name, execution_time);

create table if not exists bobbin_dead_calls (
    task_name text not null,
    task_instance text not null primary key,
    task_data bytea,
    attempts integer not null,
    failure text not null,
    died_at timestamp with time zone not null
);

create index if not exists bobbin_dead_calls_age on bobbin_dead_calls (died_at);
