# The frame
page.nav: Sections
page.skip: Skip to the content
page.now: Now
page.reports: Reports
page.scan: Past sessions
page.doctor: Doctor
page.settings: Settings
page.connected: DSH connected
page.disconnected: No DSH connected
page.mode.observe: When an agent goes in circles, you and it are told, and its work goes on.
page.mode.pause: An agent that goes in circles is held until you let it go on.
page.mode.general: General mode
page.mode.own: "With their own mode: {{.Projects}}"
page.offline: Unstuck cannot be reached at this address, so this may be out of date. If it has quit, the page catches up by itself when it is back. If its port has changed, choose Open in the tray menu or run "unstuck open".
page.frozen: Unstuck is not answering, so this may be out of date. The page catches up by itself when it answers again.
page.moved: "Unstuck is running, and its page has moved to another port:"
page.unanswered: Unstuck has not answered yet. It may still do this when it answers again.
page.not-read: Unstuck cannot be reached or did not answer, so this was not brought up to date.
page.not-copied: The browser did not allow copying. Select the text and copy it yourself.
page.no-script: This page needs JavaScript to stay up to date, to open other screens and to change anything.
page.unreachable: Unstuck cannot be reached. Try again when it is back.
page.demo: This is a demo.
page.demo.about: The agents are scripted, and your own sessions, settings and reports are not touched.
page.loading: Reading…
page.copied: Copied
page.cancel: Cancel
page.home: Go to the start page
page.list.separator: ", "
page.list.and: " and "
page.list.more: "{{.List}} and {{.N}} more"

# Times. A layout is written as Go's reference date, January 2, 2006.
page.time.today: today {{.Time}}
page.time.day-layout: Jan 2
page.time.date-layout: Jan 2, 2006
page.time.hours: "{{.N}} h"
page.time.minutes: "{{.N}} min"
page.time.seconds: "{{.N}} s"

# Doctor
page.doctor.about: Whether everything is set up as it should be, and what to do if not.
page.check-again: Check again
page.checked: Up to date.
page.doctor.copy: Copy for a bug report
page.doctor.ok: "Fine:"
page.doctor.warning: "Warning:"
page.doctor.failed: "Problem:"

# Refusals
page.refusal.signed-out: Open this page from Unstuck
page.refusal.signed-out.help: "This browser is not signed in. Choose Open in the tray menu, or run this in a terminal:"
page.refusal.link-spent: This link no longer works
page.refusal.link-spent.help: "A sign-in link works once, for ten minutes. Choose Open in the tray menu, or run this in a terminal:"
page.refusal.foreign-host: This is not Unstuck's address
page.refusal.foreign-host.help: The page answers only at 127.0.0.1 or localhost.
page.refusal.foreign-origin: This came from another site
page.refusal.foreign-origin.help: Only Unstuck's own page may do this.
page.refusal.bad-request: Unstuck does not understand this request
page.refusal.bad-request.help: Check the address, or start again from the navigation.
page.refusal.not-found: There is no such page
page.refusal.not-found.help: The address may be mistyped.
page.refusal.no-report: This report is gone
page.refusal.no-report.help: It was deleted, or is older than the days that reports are kept.
page.refusal.no-finding: This result is gone
page.refusal.no-finding.help: Results are not stored. Check your past sessions again to get it back.
page.refusal.too-many-tabs: Too many tabs are open
page.refusal.too-many-tabs.help: Close some of Unstuck's other tabs.
page.refusal.failed: That did not work
page.refusal.failed.help: The cause is below.
page.refusal.too-large: That is too long to send
page.refusal.too-large.help: A form may hold up to 2 MB.
page.refusal.too-late: That pause or wait is already over
page.refusal.not-excludable: This name cannot go on the list of excluded tools
