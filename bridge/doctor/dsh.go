package doctor

import (
	"slices"
	"strconv"

	"unstuck/bridge/dsh"
	"unstuck/bridge/install"
	"unstuck/core"
	"unstuck/core/health"
)

const (
	// testedDSH is the release that the end-to-end tests run.
	testedDSH = "0.2.1-rc.2"
	// olderDSH is kept working, and gets no new feature.
	olderDSH = "0.1.0-rc.8"
)

func checkHome(target install.Target, state install.State) []health.Check {
	if !state.HomeUsed {
		return finding(health.CheckWarning, "home.unused", "Path", target.DSHHome)
	}
	return finding(health.CheckOK, "home.found", "Path", target.DSHHome)
}

func checkRow(state install.State) []health.Check {
	switch {
	case state.Problem != nil:
		return fault(health.CheckFailed, "patch.unreadable", state.Problem)
	case !state.Installed():
		return finding(health.CheckFailed, "plugin.absent")
	case state.Row == install.RowBroken:
		return finding(health.CheckFailed, "plugin.broken")
	case state.Row == install.RowOutdated:
		return finding(health.CheckWarning, "plugin.outdated")
	case state.Row == install.RowCurrent:
		return finding(health.CheckOK, "plugin.current")
	}
	return nil
}

func checkProfiles(state install.State) (checks []health.Check) {
	for _, broken := range state.Broken {
		checks = append(checks, fault(health.CheckFailed, "profile.broken", broken.Problem, "Profile", broken.Profile)...)
	}
	return checks
}

func checkBundles(state install.State) (checks []health.Check) {
	for _, bundle := range state.Bundles {
		level, id := health.CheckOK, "bundle.current"
		switch {
		case bundle.Missing:
			level, id = health.CheckFailed, "bundle.missing"
		case !bundle.Current:
			level, id = health.CheckWarning, "bundle.outdated"
		}
		checks = append(checks, finding(level, id, "Profile", bundle.Profile)...)
	}
	for _, profile := range state.Disabled {
		checks = append(checks, finding(health.CheckWarning, "plugin.disabled", "Profile", profile)...)
	}
	return checks
}

func checkConnection(f Facts, state install.State) []health.Check {
	if f.Snapshot == nil {
		return nil
	}
	hosts := f.Snapshot.Hosts
	if len(hosts) == 0 {
		if !state.Installed() || f.Snapshot.Problem(health.VersionProblem) != nil {
			return nil
		}
		return finding(health.CheckWarning, "connection.none")
	}
	return finding(health.CheckOK, "connection.made", "Hosts", strconv.Itoa(len(hosts)))
}

// checkVersions speaks once of each version and format, however many processes have it.
func checkVersions(app *core.Snapshot) (checks []health.Check) {
	if app == nil {
		return nil
	}
	var versions []string
	format := 0
	for _, host := range app.Hosts {
		versions = append(versions, host.DSHVersion)
		format = max(format, host.LogFormat)
	}
	slices.Sort(versions)
	for _, version := range slices.Compact(versions) {
		checks = append(checks, checkVersion(version)...)
	}
	if format > dsh.NewestLogFormat {
		checks = append(checks, finding(health.CheckWarning, "format.newer",
			"Format", strconv.Itoa(format), "Newest", strconv.Itoa(dsh.NewestLogFormat))...)
	}
	return checks
}

func checkVersion(version string) []health.Check {
	switch version {
	case testedDSH:
		return finding(health.CheckOK, "version.tested", "Version", version)
	case olderDSH:
		return finding(health.CheckOK, "version.older", "Version", version, "Tested", testedDSH)
	case "":
		return finding(health.CheckWarning, "version.unknown", "Tested", testedDSH)
	default:
		return finding(health.CheckWarning, "version.untested", "Version", version, "Tested", testedDSH)
	}
}

func checkRivals(rivals []install.Rival) (checks []health.Check) {
	for _, rival := range rivals {
		for i, profile := range rival.Profiles {
			checks = append(checks, finding(health.CheckWarning, "rival.bundle", "Name", rival.Packages[i], "Profile", profile)...)
		}
		for _, file := range rival.Files {
			checks = append(checks, finding(health.CheckWarning, "rival.row", "Name", rival.Name, "Path", file)...)
		}
	}
	if len(checks) == 0 {
		return finding(health.CheckOK, "rival.none")
	}
	return checks
}
