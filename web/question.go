package web

import (
	"slices"

	"github.com/labstack/echo/v4"
)

// confirmField carries the token of each question that the person has said yes to, when their form is sent again.
const confirmField = "confirmed"

// question is asked in place of a change that may do more than the person expects.
type question struct {
	Title string `json:"title"`
	About string `json:"about"`
	Yes   string `json:"yes"`
	Token string `json:"token"` // stands for what was said, so that a yes counts for nothing else
}

// unlessConfirmed returns nil if the request already has the yes to this very question.
func (q question) unlessConfirmed(c echo.Context) *question {
	if slices.Contains(c.Request().PostForm[confirmField], q.Token) {
		return nil
	}
	return &q
}

func (v view) question(id, token string, namesAndValues ...any) question {
	return question{
		Title: v.T(id, namesAndValues...), About: v.T(id+".about", namesAndValues...), Yes: v.T(id+".yes", namesAndValues...), Token: token,
	}
}
