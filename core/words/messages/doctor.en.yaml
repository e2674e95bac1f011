# What the doctor finds. Every finding that is not fine has a ".fix".
doctor.failed: a check failed
doctor.app.running: Unstuck {{.Version}} is running.
doctor.app.other: Unstuck {{.Version}} is running, which is another version than this command.
doctor.app.other.fix: Run "unstuck quit", then start Unstuck again.
doctor.app.stopped: Unstuck is not running, so DSH works unguarded.
doctor.app.stopped.fix: Start it with "unstuck". "unstuck autostart on" starts it at every login.

doctor.problem.storage: "The report database has a problem: {{.Detail}}"
doctor.problem.storage.fix: Guarding goes on. If the disk is full or the data folder is read-only, put that right, and restart Unstuck.
doctor.problem.damaged: "The report database was damaged: {{.Detail}}"
doctor.problem.damaged.fix: Guarding goes on. If it happens again, check the disk.
doctor.problem.socket: "The socket is not in its usual place: {{.Detail}}"
doctor.problem.socket.fix: DSH still finds it. A shorter UNSTUCK_HOME, for both Unstuck and DSH, brings it back.
doctor.problem.port: "The page is not on the chosen port: {{.Detail}}"
doctor.problem.port.fix: '"unstuck open" finds the page. To keep one address, choose a free port with "unstuck set port NUMBER".'
doctor.problem.agents: "Some agents are not guarded: {{.Detail}}."
doctor.problem.agents.fix: This clears when some of them finish. Start fewer at a time.
doctor.problem.spare: "The spare model does not answer: {{.Detail}}."
doctor.problem.spare.fix: Check the recover.fallback setting, and that provider's key and balance in DSH.
doctor.problem.price: "The daily ceiling leaves some spending out: {{.Detail}}."
doctor.problem.price.fix: Add it to the prices setting.
doctor.problem.frozen: "A DSH with work under way is frozen: {{.Detail}}."
doctor.problem.frozen.fix: If it stays so, end it and start it again.
doctor.problem.recover: "Recover acts as Pause for some agents: {{.Detail}}."
doctor.problem.recover.fix: Until then those agents are held at a loop, and wait for you.
doctor.problem.plugin: "Something that a DSH connection sent was refused: {{.Detail}}"
doctor.problem.plugin.fix: Run "unstuck install" and restart DSH. If it comes back, report it with this output.
doctor.problem.version: A DSH is not guarded, because the app has refused its plugin.
doctor.problem.version.fix: "{{.Detail}}."

doctor.home.found: DSH's home is {{.Path}}.
doctor.home.unused: DSH has not run in {{.Path}} yet.
doctor.home.unused.fix: Start DSH once. If it keeps its files elsewhere, set DSH_HOME to that folder and run "unstuck install".

doctor.patch.unreadable: "DSH's patch file cannot be read: {{.Detail}}"
doctor.patch.unreadable.fix: Correct the file, then run "unstuck install".
doctor.profile.broken: "The profile {{.Profile}} cannot start, because one of its files cannot be read: {{.Detail}}"
doctor.profile.broken.fix: Correct that file, then start DSH again.
doctor.plugin.current: The plugin is installed for every DSH profile, and is up to date.
doctor.plugin.absent: The plugin is not installed in DSH.
doctor.plugin.absent.fix: Run "unstuck install".
doctor.plugin.outdated: The installed plugin is not the one that belongs to this version of Unstuck, or is not in its own folder.
doctor.plugin.outdated.fix: Run "unstuck install". DSH Web then loads the new one by itself; restart any other DSH.
doctor.plugin.broken: DSH is set to load the plugin, but one of its files is gone. That can keep DSH from starting.
doctor.plugin.broken.fix: Run "unstuck install" to put it back, or "unstuck uninstall" to do without.
doctor.plugin.disabled: The plugin is switched off in the profile {{.Profile}}.
doctor.plugin.disabled.fix: 'Switch it on in DSH, or delete its "disabled: true" from the cordis.patch.yml of that profile or of DSH''s home.'
doctor.bundle.current: The plugin is a bundle in the profile {{.Profile}}, and is up to date.
doctor.bundle.outdated: The bundle in the profile {{.Profile}} belongs to another version of Unstuck.
doctor.bundle.outdated.fix: Remove it on DSH's Plugins page or with "dsh plugin --profile {{.Profile}} remove dsh-unstuck". Then add the new bundle or run "unstuck install", and restart DSH.
doctor.bundle.missing: The profile {{.Profile}} lists the bundle, but some of its files are gone. That can keep the profile from starting.
doctor.bundle.missing.fix: Remove it on DSH's Plugins page or with "dsh plugin --profile {{.Profile}} remove dsh-unstuck", then run "unstuck install".

doctor.connection.made: "DSH processes connected: {{.Hosts}}."
doctor.connection.none: No DSH process is connected.
doctor.connection.none.fix: Start DSH, or restart it if it is running. Both must run as the same user, with the same UNSTUCK_HOME if that is set.

doctor.version.tested: DSH {{.Version}} is a version that Unstuck is tested with.
doctor.version.older: Unstuck works with DSH {{.Version}}, but its new features need {{.Tested}}, which it is tested with.
doctor.version.untested: Unstuck is tested with DSH {{.Tested}}, not with {{.Version}}.
doctor.version.untested.fix: There is nothing to do while it works. If something is amiss, report it with this output.
doctor.version.unknown: DSH did not tell its version. Unstuck is tested with {{.Tested}}.
doctor.version.unknown.fix: There is nothing to do while it works. Add the output of "dsh --version" to a bug report.
doctor.format.newer: DSH writes session logs in format {{.Format}}, and Unstuck knows formats up to {{.Newest}}. It still guards and retries, but adds no notice to those sessions and cannot read their logs.
doctor.format.newer.fix: Upgrade Unstuck. Until then the tray and the page tell of every loop.

doctor.rival.none: Neither dsh-retry-guard nor dsh-auto-retry is active.
doctor.rival.bundle: "{{.Name}} is switched on in the profile {{.Profile}}, so one failure can be acted on twice."
doctor.rival.bundle.fix: '"unstuck install" offers to take over its settings. Then remove it on DSH''s Plugins page or with "dsh plugin --profile {{.Profile}} remove {{.Name}}", and restart DSH.'
doctor.rival.row: "{{.Path}} loads {{.Name}}, so one failure is acted on twice."
doctor.rival.row.fix: '"unstuck install" offers to take over its settings. Then add "disabled: true" to its row in that file.'

doctor.settings.valid: The settings are valid.
doctor.settings.invalid: "The settings file has a problem: {{.Detail}}"
doctor.settings.invalid.fix: Correct that in the file. Until then the last good settings apply and no report is deleted.
doctor.settings.lost: "The settings are lost: {{.Detail}}"
doctor.settings.lost.fix: Until you do one or the other, no report is deleted.
doctor.settings.unsaved: "A change of settings is in force only until Unstuck quits: {{.Detail}}"
doctor.settings.unsaved.fix: Make the file and its folder writable, or free some disk space. Then make the change again, which saves it.
doctor.settings.useless: "A setting will not do what it seems to: {{.Detail}}."
doctor.settings.useless.fix: Change it on the page, or with "unstuck set {{.Key}} VALUE".
doctor.settings.folder: "A project has a mode of its own, but {{.Detail}}."
doctor.settings.folder.fix: If the path is wrong, remove it in Settings, or with "unstuck mode default --project FOLDER". A folder on a drive that is away, or on another machine, can stay.
doctor.settings.no-detectors: Every detector is off, so no loop is noticed.
doctor.settings.no-detectors.fix: Switch some on in Settings, or run "unstuck set detectors all".

doctor.notifications.off: Desktop notifications are off.
doctor.notifications.no-tray: No desktop notification is shown, since Unstuck runs without a tray.
doctor.notifications.no-tray.fix: Start it on a desktop and without --no-tray, or add a push URL in Settings.
doctor.notifications.on: Desktop notifications are on. "unstuck doctor --test-notification" sends one.
doctor.notifications.darwin: Desktop notifications are on, and macOS shows them as coming from Script Editor. If none appears, allow Script Editor under System Settings, Notifications; Unstuck has no entry there. "unstuck doctor --test-notification" sends one.
doctor.notifications.windows: Desktop notifications are on, but Windows may keep no history of them, so look at the tray icon when you come back. "unstuck doctor --test-notification" sends one.

doctor.test: Send a test notification
doctor.test.about: Unstuck cannot tell whether the desktop shows a notification. On macOS they come from Script Editor, which you may have to allow, and Windows may keep no history of them.
doctor.test.sent: Sent. If none appeared, look at the system's notification settings and at Do Not Disturb.
doctor.test.failed: "Not sent: {{.Detail}}."

doctor.tray.present: This desktop can show the tray icon.
doctor.tray.absent: "The tray icon cannot be shown ({{.Detail}})."
doctor.tray.absent.fix: Guarding works without it, and "unstuck open" reaches the page. On GNOME, the AppIndicator extension adds a tray.

doctor.autostart.on: Launch at login starts {{.Path}}.
doctor.autostart.off: Launch at login is off.
doctor.autostart.gone: Launch at login points at {{.Path}}, which no longer exists.
doctor.autostart.gone.fix: Run "unstuck autostart on" to point it at this copy, or "unstuck autostart off".
doctor.autostart.unreadable: "The entry for launch at login cannot be read: {{.Detail}}"
doctor.autostart.unreadable.fix: Run "unstuck autostart on" or "unstuck autostart off" to replace it.
