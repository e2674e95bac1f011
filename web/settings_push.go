package web

import (
	"errors"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"unstuck/core/settings"
)

const pushKey = "push.urls"

var handleSeed = maphash.MakeSeed()

// handleOf names push URLs, or other text, to the browser. Its seed never leaves the process, so no guess can be tried against it.
func handleOf(urls ...string) string {
	return strconv.FormatUint(maphash.String(handleSeed, strings.Join(urls, " ")), 36)
}

func (v view) pushName(number int, service string) string {
	return v.T("page.push.name", "N", number, "Service", service)
}

func (s *Server) addPushURL(c echo.Context, v view) (answer, error) {
	typed, err := settings.Default().With(pushKey, lastValue(c, "url"))
	if err != nil || len(typed.PushURLs) == 0 {
		return answer{Invalid: map[string]string{"url": v.T("page.push.malformed")}}, nil
	}
	if check := s.services.CheckPushURL; check != nil && slices.ContainsFunc(typed.PushURLs, func(url string) bool { return check(url) != nil }) {
		return answer{Invalid: map[string]string{"url": v.T("page.push.unusable")}}, nil
	}
	result, err := s.edit(c, "page.settings.saved", func(current settings.Settings) (map[string]string, error) {
		return pushChange(slices.Concat(current.PushURLs, typed.PushURLs)), nil
	})
	if tooMany, ok := errors.AsType[*settings.InvalidError](err); ok && tooMany.Line == 0 {
		return answer{Invalid: map[string]string{"url": v.allowed(tooMany)}}, nil
	}
	return result, err
}

func (s *Server) removePushURL(c echo.Context, v view) (answer, error) {
	handle := lastValue(c, "handle")
	isIt := func(url string) bool { return handleOf(url) == handle }
	at := slices.IndexFunc(v.Settings.PushURLs, isIt)
	if at < 0 {
		return answer{Message: v.T("page.push.gone")}, nil
	}
	name := v.pushName(at+1, settings.PushService(v.Settings.PushURLs[at]))
	if ask := v.question("page.push.ask", handle, "Name", name).unlessConfirmed(c); ask != nil {
		return answer{Ask: ask}, nil
	}
	return s.edit(c, "page.settings.saved", func(current settings.Settings) (map[string]string, error) {
		return pushChange(slices.DeleteFunc(slices.Clone(current.PushURLs), isIt)), nil
	})
}

func pushChange(urls []string) map[string]string {
	return map[string]string{pushKey: strings.Join(urls, " ")}
}

func (s *Server) testPush(c echo.Context, v view) (answer, error) {
	var outcomes []outcome
	for _, result := range s.services.TestPush(c.Request().Context()) {
		name := v.pushName(result.Number, result.Service)
		if result.Err == nil {
			outcomes = append(outcomes, outcome{Text: v.T("page.push.accepted", "Name", name)})
		} else {
			outcomes = append(outcomes, outcome{Text: v.T("page.push.failed", "Name", name, "Cause", result.Err), Failed: true})
		}
	}
	return answer{Outcomes: outcomes}, nil
}
