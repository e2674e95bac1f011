package web

import (
	"io"
	"iter"
	"log/slog"
	"net/http"
	"path"
	"time"

	"github.com/labstack/echo/v4"

	"unstuck/core/price"
	"unstuck/core/report"
)

// The types of the exports, by their extensions.
var exportTypes = map[string]string{".json": echo.MIMEApplicationJSON, ".csv": "text/csv; charset=utf-8"}

func (s *Server) exportReports(write func(io.Writer, iter.Seq2[report.Report, error]) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		filter, err := s.parseFilter(filterQuery(c), s.engine.Snapshot())
		if err != nil {
			return err
		}
		s.export(c, "reports", func(prices price.List) error {
			return write(c.Response(), prices.Reports(s.engine.Reports().All(filter)))
		})
		return nil
	}
}

func (s *Server) exportRuns(write func(io.Writer, iter.Seq2[report.Run, error]) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		filter, err := parseRunFilter(runsQuery(c))
		if err != nil {
			return err
		}
		s.export(c, "runs", func(prices price.List) error {
			return write(c.Response(), prices.Runs(s.engine.Reports().AllRuns(filter)))
		})
		return nil
	}
}

// export sends what is written as a file, with the extension of the route.
func (s *Server) export(c echo.Context, name string, write func(price.List) error) {
	extension, header := path.Ext(c.Path()), c.Response().Header()
	header.Set(echo.HeaderContentType, exportTypes[extension])
	header.Set(echo.HeaderContentDisposition, "attachment; filename=unstuck-"+name+"-"+s.clock.Now().Format(time.DateOnly)+extension)
	if err := write(s.engine.Prices()); err != nil {
		slog.Warn("an export broke off", "error", err)
		panic(http.ErrAbortHandler) // so that the browser does not keep a part for the whole
	}
}
