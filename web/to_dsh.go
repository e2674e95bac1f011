package web

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"unstuck/core/report"
)

var errNoDSHWeb = refusal{status: http.StatusConflict, name: "no-dsh-web"}

// wayToDSH leads from the page to a session's conversation.
type wayToDSH struct {
	session, home string
	address       string // empty where no DSH Web can show it
}

func (v view) wayToSession(session, home string) wayToDSH {
	return wayToDSH{session, home, v.links(session, home).Local}
}

// wayToRun leaves a headless session alone: a DSH Web that loads it locks the person's scripts out.
func (v view) wayToRun(r report.Run) wayToDSH {
	if r.HeadlessProfile != "" {
		return wayToDSH{}
	}
	return v.wayToSession(r.SessionID, r.DSHHome)
}

func (v view) wayToNeed(n need) wayToDSH {
	if n.stop.Run != nil {
		return v.wayToRun(*n.stop.Run)
	}
	return v.wayToSession(n.agent.ID, "")
}

// wayToReport goes by its run where it has one, since only that knows whether the session is headless.
func (s *Server) wayToReport(v view, r report.Report) wayToDSH {
	if v.isLive(r.ID) { // its card has the way
		return wayToDSH{}
	}
	if run, err := s.storedRun(r.RunID); err == nil {
		return v.wayToRun(run)
	}
	return v.wayToSession(cmp.Or(r.Top.SessionID, r.SessionID), r.DSHHome)
}

// isSameSite reports whether a link from this page would bring DSH's cookie along, which is SameSite=Strict.
func (v view) isSameSite(way wayToDSH) bool {
	dsh, err := url.Parse(way.address)
	return err == nil && dsh.Scheme == "http" && dsh.Hostname() == v.hostname
}

// openInDSH has the system open an address that is on another site. The form names a session, and never an address.
func (s *Server) openInDSH(c echo.Context, v view) (answer, error) {
	way := v.wayToSession(c.FormValue("session"), c.FormValue("home"))
	if way.address == "" {
		return answer{}, errNoDSHWeb
	}
	go s.services.OpenURL(way.address)
	return answer{Message: v.T("page.to-dsh.opening"), Detail: way.address}, nil
}

// headlessCommand is empty while the run goes on, since its process holds the session's lock.
func (v view) headlessCommand(r report.Run) string {
	if v.services.HeadlessCommand == nil || r.Outcome == report.RunRunning {
		return ""
	}
	return v.services.HeadlessCommand(r, v.T("page.headless.task"))
}
