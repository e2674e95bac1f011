package push

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// receipts names the field that each reply of a service has, where nothing else would notice a stranger's reply.
var receipts = map[string]string{"telegram": "ok", "dingtalk": "errcode", "pushplus": "code", "serverchan": "code"}

func judgeStatus(status int) error {
	switch {
	case status >= http.StatusBadRequest:
		return statusError(status)
	case status >= http.StatusMultipleChoices:
		return errRedirected
	}
	return nil
}

// judgeBody finds the failure in a reply whose status is a success.
func judgeBody(service string, body []byte) error {
	var fields map[string]any
	_ = json.Unmarshal(body, &fields) // a reply that is no JSON object has no fields
	isPage := strings.HasPrefix(http.DetectContentType(body), "text/html")
	if receipt, known := receipts[service]; known && fields[receipt] == nil || isPage && service != webhook {
		return errStranger
	}
	return failureIn(fields)
}

// failureIn knows the usual ways in which JSON tells of a failure. A plain word of success counts first, because
// some servers mean success by a code such as 1.
func failureIn(fields map[string]any) error {
	says := func(words []string, names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			return slices.Contains(words, strings.ToLower(fmt.Sprint(fields[name])))
		})
	}
	if says([]string{"true", "ok", "success"}, "ok", "success", "status", "msg") {
		return nil
	}
	for _, name := range []string{"errcode", "errno", "error_code", "code"} {
		if code := numberIn(fields[name]); code != 0 && code/100 != 2 {
			return codeError(code)
		}
	}
	if says([]string{"false", "error", "fail", "failed"}, "ok", "success", "status") ||
		!says([]string{"<nil>", "", "false", "0", "[]", "map[]"}, "error") {
		return errRejected
	}
	return nil
}

// numberIn is 0 for what is neither a number nor one in quotes.
func numberIn(value any) int {
	if number, ok := value.(float64); ok {
		return int(number)
	}
	number, _ := strconv.Atoi(fmt.Sprint(value))
	return number
}
