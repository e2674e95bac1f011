package web

import (
	"errors"

	"github.com/labstack/echo/v4"

	"unstuck/core/store"
)

func (s *Server) dismissNotice(_ echo.Context, v view) (answer, error) {
	err := s.engine.Reports().DismissNotice()
	if errors.Is(err, store.ErrNoNotice) {
		return answer{Message: v.T("page.already-over"), Unchanged: true}, nil
	}
	return answer{Message: v.T("problem.dismissed")}, err
}
