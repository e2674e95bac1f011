package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"unstuck/core/report"
)

func (s *Server) routes() http.Handler {
	e := echo.New()
	e.HTTPErrorHandler = s.refuse
	e.Pre(s.access.recognise)
	e.Use(confineBrowser, requireLoopbackHost, requireOwnOrigin)
	e.GET(signInPath, s.signIn)
	e.GET("/static/:version/:name", serveStatic)

	// These lie under the secret path. Links name them without it, and the script adds it.
	g := e.Group("", requireSignIn, limitForm)
	g.GET("/ping", s.ping)

	g.GET("/", s.show(s.nowScreen))
	g.POST("/pause", s.act(s.pause))
	g.POST("/resume", s.act(s.resume))
	g.POST("/allow", s.act(s.allow))
	g.POST("/dismiss", s.act(s.dismiss))
	g.POST("/away/dismiss", s.act(s.dismissRecap))
	g.POST("/storage/dismiss", s.act(s.dismissNotice))
	g.POST("/retry", s.act(s.retryNow))
	g.POST("/give-up", s.act(s.giveUp))

	g.GET("/runs", s.show(s.runsScreen))
	g.GET("/runs.json", s.exportRuns(report.WriteRunsJSON))
	g.GET("/runs.csv", s.exportRuns(report.WriteRunsCSV))
	g.GET("/runs/:id", s.show(s.runScreen))

	g.GET("/reports", s.show(s.reportsScreen))
	g.GET("/reports.json", s.exportReports(report.WriteJSON))
	g.GET("/reports.csv", s.exportReports(report.WriteCSV))
	g.GET("/reports/:id", s.show(s.reportScreen))
	g.POST("/reports/:id/delete", s.act(s.deleteReport))

	g.GET("/settings", s.show(s.settingsScreen))
	g.POST("/settings", s.act(s.saveSettings))
	g.POST("/settings/check", s.checkSettings)
	g.POST("/settings/recheck", s.recheckSettings)
	g.POST("/settings/project", s.act(s.setProjectMode))
	g.POST("/settings/price", s.act(s.setPrice))
	g.POST("/settings/price/remove", s.act(s.removePrice))
	g.POST("/settings/rule", s.act(s.switchRule))
	g.POST("/settings/exclude", s.act(s.excludeTool))
	g.POST("/settings/push", s.act(s.addPushURL))
	g.POST("/settings/push/remove", s.act(s.removePushURL))

	if s.services.OpenURL != nil {
		g.POST("/open-in-dsh", s.act(s.openInDSH))
	}
	if s.services.TestPush != nil {
		g.POST("/settings/push/test", s.act(s.testPush))
	}
	if s.services.Install != nil {
		g.POST("/connect", s.act(s.connect))
	}
	if s.services.SetAutostart != nil {
		g.POST("/autostart", s.act(s.setAutostart))
	}
	if s.services.Evidence != nil {
		g.GET("/reports/:id/evidence", s.evidence(s.storedReport))
		g.GET("/scan/:id/evidence", s.evidence(s.scanner.finding))
	}
	if s.services.RunName != nil {
		g.GET("/runs/:id/name", s.runName)
	}
	if s.services.LastWords != nil {
		g.GET("/runs/:id/log", s.runLog)
	}
	if s.services.Scan != nil {
		g.GET("/scan", s.show(s.scanScreen))
		g.GET("/scan/:id", s.show(s.findingScreen))
		g.POST("/scan", s.act(s.startScan))
		g.POST("/scan/stop", s.act(s.stopScan))
	}
	if s.services.Doctor != nil {
		g.GET("/doctor", s.show(doctorScreen))
		g.GET("/doctor/checks", s.doctorChecks)
		g.POST("/doctor/notification", s.act(s.testNotification))
	}
	return e
}

// answer is what the script gets for a form. The change itself reaches the page through the feed.
type answer struct {
	Message  string            `json:"message,omitempty"`
	Detail   string            `json:"detail,omitempty"`
	GoTo     string            `json:"goTo,omitempty"`
	Invalid  map[string]string `json:"invalid,omitempty"` // by field name
	Saved    map[string]string `json:"saved,omitempty"`   // likewise, each setting as its field is to show it
	Preview  string            `json:"preview,omitempty"`
	Ask      *question         `json:"ask,omitempty"` // nothing was changed yet
	Outcomes []outcome         `json:"outcomes,omitempty"`
	// Unchanged says that what the form aimed at was gone already, which is no error and no success.
	Unchanged bool `json:"unchanged,omitempty"`
}

// outcome is one line of what a test found.
type outcome struct {
	Text   string `json:"text"`
	Failed bool   `json:"failed,omitempty"`
}

// act serves a form that changes something.
func (s *Server) act(do func(echo.Context, view) (answer, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		result, err := do(c, s.view(c))
		s.engine.Refresh() // the engine is not told of a scan, an install or launch at login
		switch {
		case err != nil:
			return err
		case result.Ask != nil:
			return c.JSON(http.StatusConflict, result)
		case len(result.Invalid) > 0:
			return c.JSON(http.StatusUnprocessableEntity, result)
		}
		return c.JSON(http.StatusOK, result)
	}
}
