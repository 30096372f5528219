package io.millrace.configfile;

import io.millrace.config.Messenger;
import io.millrace.config.Procedures;
import io.millrace.config.Program;
import io.millrace.config.Setting;
import io.millrace.configfile.binding.Binder;
import io.millrace.configfile.binding.Spelling;
import io.millrace.configfile.operations.Alert;
import io.millrace.configfile.operations.Job;
import io.millrace.configfile.operations.Operations;
import io.millrace.configfile.operations.RunAction;
import io.millrace.configfile.operations.Schedule;
import io.millrace.configfile.yaml.Findings;
import io.millrace.configfile.yaml.Place;
import io.millrace.configfile.yaml.Value;
import io.millrace.model.TableName;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code alerts}, and the schedules and actions of pipelines and targets. */
final class OperationsReader {
    private static final String SCHEDULE = "schedule";

    private final Binder binder;
    private final Findings findings;
    private final Connections connections;
    private final Map<String, Value> alertEntries;
    private final Map<Job, Value.Keys> jobs = new LinkedHashMap<>();

    record AlertKeys(
            @Setting("A mail or http connection.") String connection,
            @Setting("The addresses, for mail.") List<String> to,

            @Setting("What they are told of. Left out: a leg that stops or stays down.")
            Alert.@Nullable When when) {}

    /** These stand among a pipeline's or a target's keys. */
    record JobKeys(
            @Setting("When it runs or pauses, or manual. Left out: changes flow all the time.") @Nullable
            Schedule schedule,

            @Setting("What is done, in order, after each run that has worked.")
            List<ActionKeys> onCompletion,

            @Setting("What is done, in order, after each run that has failed.")
            List<ActionKeys> onFailure) {}

    record ActionKeys(
            @Setting("An entry under alerts.") @Nullable String notify_,

            @Setting("A stored procedure with no arguments.") @Nullable
            CallKeys call,

            @Setting("A program and its arguments.") List<String> command,

            @Setting(value = "The command's working directory.", orElse = ".")
            Path directory,

            @Setting(value = "How long the command may run.", orElse = "1m")
            Duration timeout,

            @Setting("A pipeline, or PIPELINE/TARGET, that has runs.") @Nullable
            String start) {
        ActionKeys {
            if (Stream.of(notify_, call, start).filter(Objects::nonNull).count() != (command.isEmpty() ? 1 : 0)) {
                throw new IllegalArgumentException(
                        "an action does one thing; give it either notify, call, command or start");
            }
        }
    }

    record CallKeys(
            @Setting("The database.") String connection,

            @Setting("The procedure, with or without a schema.")
            TableName procedure) {}

    OperationsReader(Binder binder, Connections connections, Map<String, Value> alertEntries) {
        this.binder = binder;
        this.findings = binder.findings();
        this.connections = connections;
        this.alertEntries = alertEntries;
    }

    /** Leaves out what has a problem. */
    Operations read(Map<String, Value> entries, List<Pipeline> pipelines) {
        Names.check(alertEntries.entrySet(), "alert", findings);
        List<Alert> alerts = new ArrayList<>();
        alertEntries.forEach((name, value) -> findings.check(() -> alerts.add(alert(name, binder.keys(value)))));
        Set<String> scheduled = new HashSet<>();
        entries.forEach((entry, value) -> {
            job(entry, null, value, scheduled);
            if (value instanceof Value.Keys keys && keys.get("targets") instanceof Value.Keys targets) {
                targets.entries().forEach((target, its) -> job(entry, target, its, scheduled));
            }
        });
        Operations operations = new Operations(List.copyOf(jobs.keySet()), alerts);
        // A job that has a problem of its own is no unknown job.
        jobs.keySet().forEach(job -> scheduled.remove(job.name()));
        jobs.forEach((job, keys) -> {
            checkStarts(job, keys, operations, scheduled);
            pipelines.stream()
                    .filter(pipeline -> pipeline.origin().entry().equals(job.entry()))
                    .forEach(pipeline -> checkFit(job, keys.placeOf(SCHEDULE), pipeline, operations));
        });
        return operations;
    }

    private Alert alert(String name, Value.Keys keys) {
        AlertKeys written = binder.beside(keys, AlertKeys.class);
        Messenger messenger = connections.get(written.connection(), Messenger.class, keys.placeOf("connection"));
        return findings.placing(keys.place(), () -> {
            messenger.requireRecipients(written.to());
            return new Alert(
                    name, messenger, written.to(), Objects.requireNonNullElse(written.when(), Alert.When.STOPPED));
        });
    }

    private void job(String entry, @Nullable String target, Value value, Set<String> scheduled) {
        if (!(value instanceof Value.Keys keys)) {
            return;
        }
        if (keys.get(SCHEDULE) != null) {
            scheduled.add(target == null ? entry : entry + "/" + target);
        }
        findings.check(() -> {
            JobKeys written = binder.some(keys, JobKeys.class);
            Schedule schedule = written.schedule();
            if (keys.get(SCHEDULE) instanceof Value.Nothing) {
                throw findings.report(
                        keys.placeOf(SCHEDULE), "invalid-value", "this is empty", "Write manual, or say when.");
            }
            List<RunAction> onCompletion = actions(written.onCompletion(), "on-completion", keys, schedule);
            List<RunAction> onFailure = actions(written.onFailure(), "on-failure", keys, schedule);
            if (schedule != null) {
                jobs.put(new Job(entry, target, schedule, onCompletion, onFailure), keys);
            }
        });
    }

    private List<RunAction> actions(
            List<ActionKeys> written, String key, Value.Keys keys, @Nullable Schedule schedule) {
        if (!written.isEmpty() && (schedule == null || !schedule.hasRuns())) {
            throw findings.report(
                    keys.placeOf(key),
                    "invalid-value",
                    "'" + key + "' follows a run, and here changes flow all the time",
                    "Add a schedule beside it: manual, or one with cron.");
        }
        List<RunAction> actions = new ArrayList<>();
        written.forEach(action -> findings.check(() -> actions.add(action(action, keys.placeOf(key)))));
        return actions;
    }

    private RunAction action(ActionKeys written, Place place) {
        String alert = written.notify_();
        if (alert != null) {
            if (!alertEntries.containsKey(alert)) {
                throw findings.report(
                        place,
                        "invalid-value",
                        "there is no alert named '" + alert + "'",
                        alertEntries.isEmpty()
                                ? "Add it under the top-level key 'alerts'."
                                : Spelling.advice(alert, alertEntries.keySet(), "alerts"));
            }
            return new RunAction.Notify(alert);
        }
        CallKeys call = written.call();
        if (call != null) {
            return new RunAction.Call(connections.get(call.connection(), Procedures.class, place), call.procedure());
        }
        String start = written.start();
        return start != null
                ? new RunAction.Start(start)
                : new RunAction.Command(new Program(written.command(), written.directory(), written.timeout()));
    }

    private void checkStarts(Job job, Value.Keys keys, Operations operations, Set<String> unread) {
        for (String name : job.starts()) {
            if (operations.withRuns(name).isEmpty() && !unread.contains(name)) {
                findings.add(
                        keys.placeOf(SCHEDULE),
                        "invalid-value",
                        "an action starts '" + name + "', which is no pipeline or target that has runs",
                        "Correct the name, or give that one 'schedule: manual'.");
            }
        }
        if (operations.startedBy(job).contains(job)) {
            findings.add(
                    keys.placeOf(SCHEDULE),
                    "invalid-value",
                    "its actions lead to its own start, so it would never end",
                    "Take one 'start' out of the circle.");
        }
    }

    private void checkFit(Job job, Place place, Pipeline pipeline, Operations operations) {
        boolean direct = pipeline.targets().stream().anyMatch(target -> target.via() == Via.DIRECT);
        if (job.schedule().limits().files() != null
                && (job.target() != null || pipeline.source().fileQuota().isEmpty())) {
            findings.add(
                    place,
                    "invalid-value",
                    "'files' limits a pipeline that takes dropped files one by one",
                    "Leave it out, or use 'rows'.");
        }
        if (direct
                && job.target() != null
                && job.schedule().hasRuns()
                && operations.withRuns(job.entry()).isPresent()) {
            findings.add(
                    place,
                    "invalid-value",
                    "a direct target runs when its pipeline does",
                    "Keep one of the two schedules, or leave 'via' out.");
        }
    }
}
