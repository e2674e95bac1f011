package loop

import (
	"regexp"
	"strings"
	"sync"
)

// leeway multiplies the limits for a repeat that may well be on purpose.
const leeway = 5

// Only this much of a long answer is searched for its status.
const maxStatus = 4 << 10

var (
	notYet   = words{"pending", "queued", "in progress", "in_progress", "not ready", "进行中", "排队", "未就绪"}
	underWay = append(words{
		"running", "building", "waiting", "processing", "starting", "deploying", "creating", "provisioning", "remaining",
		"剩余", "运行中", "处理中", "构建中", "部署中", "启动中", "等待",
	}, notYet...)
	trouble = words{"fail", "fails", "failed", "failing", "failure", "failures", "error", "errors", "失败", "错误"}

	statusUnderWay = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:status|state|phase|状态)[\s"':=：]+(?:` + strings.Join(underWay, "|") + `)`)
	})

	gesture = words{
		"press", "pressed", "click", "clicked", "scroll", "scrolled", "swipe", "swiped", "tap", "tapped", "keyevent", "keypress",
		"sendkeys", "send_keys", "send-keys", "xdotool", "arrowup", "arrowdown", "arrowleft", "arrowright",
		`"action":"key"`, `"action": "key"`, "点击", "按下", "按键", "滚动", "滑动",
	}
)

// saysNotYet reports whether a command that exited non-zero only says that some work is unfinished.
func saysNotYet(output string) bool {
	text := brief(output)
	return notYet.in(text) && !trouble.in(text)
}

// polls reports whether the call asked after some work, and learnt that it is still under way.
func (a *attempt) polls() bool {
	switch {
	case a.pending || !a.reachesOut:
		return a.pending
	case len(a.Output) <= maxBrief:
		return underWay.in(brief(a.Output))
	}
	return statusUnderWay().MatchString(strings.ToLower(a.Output[:min(len(a.Output), maxStatus)]))
}

// gestures reports whether the call is a key press, click or scroll whose answer does not show what it did.
func (a *attempt) gestures() bool {
	if !a.reachesOut || len(a.Output) > maxBrief || a.is(Shell) && a.effect == looks {
		return false
	}
	return gesture.in(a.action() + " " + a.Arguments[:min(len(a.Arguments), maxBrief)] + " " + a.Output)
}

var trials = words{"flaky", "flakiness", "stability", "stable", "stress", "benchmark", "稳定", "压测", "偶发"}

// repeatsOnPurpose reports whether a program that works is run as one of many trials, by the model's own account.
func (a *attempt) repeatsOnPurpose() bool {
	return a.is(Shell) && a.effect == acts && a.outcome == succeeded && trials.in(brief(a.Arguments))
}
