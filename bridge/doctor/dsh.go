package doctor

import (
	"slices"
	"strconv"

	"unstuck/bridge/dsh"
	"unstuck/bridge/install"
	"unstuck/core"
)

const (
	// testedDSH is the release that the end-to-end tests run.
	testedDSH = "0.2.1-rc.2"
	// olderDSH is kept working, and gets no new feature.
	olderDSH = "0.1.0-rc.8"
)

func checkHome(target install.Target, state install.State) []core.Check {
	if !state.HomeUsed {
		return finding(core.CheckWarning, "home.unused", "Path", target.DSHHome)
	}
	return finding(core.CheckOK, "home.found", "Path", target.DSHHome)
}

func checkRow(state install.State) []core.Check {
	switch {
	case state.Problem != nil:
		return fault(core.CheckFailed, "patch.unreadable", state.Problem)
	case !state.Installed():
		return finding(core.CheckFailed, "plugin.absent")
	case state.Row == install.RowBroken:
		return finding(core.CheckFailed, "plugin.broken")
	case state.Row == install.RowOutdated:
		return finding(core.CheckWarning, "plugin.outdated")
	case state.Row == install.RowCurrent:
		return finding(core.CheckOK, "plugin.current")
	}
	return nil
}

func checkProfiles(state install.State) (checks []core.Check) {
	for _, broken := range state.Broken {
		checks = append(checks, fault(core.CheckFailed, "profile.broken", broken.Problem, "Profile", broken.Profile)...)
	}
	return checks
}

func checkBundles(state install.State) (checks []core.Check) {
	for _, bundle := range state.Bundles {
		level, id := core.CheckOK, "bundle.current"
		switch {
		case bundle.Missing:
			level, id = core.CheckFailed, "bundle.missing"
		case !bundle.Current:
			level, id = core.CheckWarning, "bundle.outdated"
		}
		checks = append(checks, finding(level, id, "Profile", bundle.Profile)...)
	}
	for _, profile := range state.Disabled {
		checks = append(checks, finding(core.CheckWarning, "plugin.disabled", "Profile", profile)...)
	}
	return checks
}

func checkConnection(f Facts, state install.State) []core.Check {
	if f.Snapshot == nil {
		return nil
	}
	hosts := f.Snapshot.Hosts
	if len(hosts) == 0 {
		if !state.Installed() || f.Snapshot.Problem(core.VersionProblem) != nil {
			return nil
		}
		return finding(core.CheckWarning, "connection.none")
	}
	return finding(core.CheckOK, "connection.made", "Hosts", strconv.Itoa(len(hosts)))
}

// checkVersions speaks once of each version and format, however many processes have it.
func checkVersions(app *core.Snapshot) (checks []core.Check) {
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
		checks = append(checks, finding(core.CheckWarning, "format.newer",
			"Format", strconv.Itoa(format), "Newest", strconv.Itoa(dsh.NewestLogFormat))...)
	}
	return checks
}

func checkVersion(version string) []core.Check {
	switch version {
	case testedDSH:
		return finding(core.CheckOK, "version.tested", "Version", version)
	case olderDSH:
		return finding(core.CheckOK, "version.older", "Version", version, "Tested", testedDSH)
	case "":
		return finding(core.CheckWarning, "version.unknown", "Tested", testedDSH)
	default:
		return finding(core.CheckWarning, "version.untested", "Version", version, "Tested", testedDSH)
	}
}

func checkRivals(rivals []install.Rival) (checks []core.Check) {
	for _, rival := range rivals {
		for i, profile := range rival.Profiles {
			checks = append(checks, finding(core.CheckWarning, "rival.bundle", "Name", rival.Packages[i], "Profile", profile)...)
		}
		for _, file := range rival.Files {
			checks = append(checks, finding(core.CheckWarning, "rival.row", "Name", rival.Name, "Path", file)...)
		}
	}
	if len(checks) == 0 {
		return finding(core.CheckOK, "rival.none")
	}
	return checks
}
