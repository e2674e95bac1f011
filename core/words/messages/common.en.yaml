# Words that the tray, the page and the command line share.
mode.observe: Observe
mode.pause: Pause
mode.recover: Recover
action.observed: Observed
action.paused: Paused
tool.unnamed: (unnamed tool)

outcome.retrying: Retrying
outcome.recovered: Recovered
outcome.gave-up: Gave up
outcome.wait-too-long: Asked to wait too long
outcome.stopped: Stopped by you
outcome.answered-elsewhere: Another model answered
outcome.handed-over: Left to DSH
outcome.interrupted: Interrupted

problem.settings: The settings file has a problem. The last good settings stay in force.
problem.settings-lost: The settings file is lost. The last good settings stay in force, and no history is deleted.
problem.unsaved: A change of settings could not be saved. It is in force until Unstuck quits.
problem.value: A setting will not do what it seems to.
problem.agents: There are more agents than Unstuck can guard.
problem.spare: The spare model does not answer.
problem.price: The daily ceiling does not count a model that has no price.
problem.frozen: A DSH with work under way is frozen. If it stays so, end it and start it again.
problem.recover: Recover acts as Pause for some agents.
problem.storage: There is a problem with the report database. Guarding goes on.
problem.socket: The socket is not in its usual place. DSH still finds it.
problem.port: The chosen port is not available, so the page is on another one.
problem.plugin: Something that a DSH connection sent was refused.
problem.version: A DSH has another version of the plugin, and is not guarded.
problem.version.restart: A DSH has another version of the plugin, and is not guarded. If this stays, restart it.
problem.version.bundle: A DSH has another version of the bundle, and is not guarded. Replace the bundle.
problem.version.install: A DSH has another version of the plugin, and is not guarded. Run "unstuck install" for it.
problem.tray: This desktop shows no tray icon. Run "unstuck open" to reach the page.
problem.dismiss: Dismiss
problem.dismissed: Dismissed. The damaged file stays where it is.
