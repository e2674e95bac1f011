package tray

import (
	"context"
	"runtime"
	"slices"
	"time"

	"unstuck/assets"
	"unstuck/core/settings"
)

// settleTime is how long an item ignores clicks after it stopped showing another subject. A click that soon
// was aimed at the earlier one.
const settleTime = 700 * time.Millisecond

// A widget is an item of the system's menu.
type widget interface {
	SetTitle(string)
	Check()
	Uncheck()
	Enable()
	Disable()
	Show()
	Hide()
}

// A menu is laid out once and then changed in place, so that it stays open while a countdown ticks. Items are
// hidden, never removed: systray can only append, and panics when a click meets a removal.
type menu struct {
	clicks chan *item

	state, ownModes, more, ended, recent, autoRetry, login, open, quit *item
	problems, modes, held, waits                                       []*item

	icon           assets.TrayIcon
	tooltip, title string
}

// An item remembers what it shows, and a click acts on that.
type item struct {
	widget   widget
	children []*item // added when first needed, since panels fetch even hidden items at every change
	addChild func() *item
	shown    line // kept while hidden
	hidden   bool
	dirty    bool      // the panel may have toggled its checkmark by itself
	hiddenAt time.Time // when it was last hidden
	deafTill time.Time
}

func newMenu(ctx context.Context) *menu {
	m := &menu{clicks: make(chan *item, 8)}
	var add func(parent widget, checkbox bool) *item
	add = func(parent widget, checkbox bool) *item {
		w, clicked := addWidget(parent, checkbox)
		it := &item{widget: w, dirty: true, addChild: func() *item { return add(w, false) }}
		go forward(ctx, clicked, it, m.clicks)
		return it
	}
	ordinary := func() *item { return add(nil, false) }
	checkbox := func() *item { return add(nil, true) }
	list := func(places int) (items []*item) {
		for range places {
			items = append(items, ordinary())
		}
		return items
	}
	m.state, m.problems = ordinary(), list(problemPlaces)
	addSeparator()
	for range settings.Modes() {
		m.modes = append(m.modes, checkbox())
	}
	m.ownModes = ordinary()
	addSeparator()
	m.held, m.waits = list(agentPlaces), list(agentPlaces)
	m.more, m.ended, m.recent = ordinary(), ordinary(), ordinary()
	addSeparator()
	m.autoRetry, m.login = checkbox(), checkbox()
	addSeparator()
	m.open, m.quit = ordinary(), ordinary()
	return m
}

// forward is always receiving, because systray drops a click that nobody is waiting for.
func forward(ctx context.Context, clicked <-chan struct{}, it *item, to chan<- *item) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-clicked:
			offer(to, it)
		}
	}
}

func (m *menu) show(v view, now time.Time) {
	if v.icon != m.icon {
		setIcon(v.icon)
	}
	if v.tooltip != m.tooltip {
		setTooltip(plain(v.tooltip, longestTooltip))
	}
	if v.title != m.title {
		setTitle(v.title)
	}
	m.icon, m.tooltip, m.title = v.icon, v.tooltip, v.title

	m.state.show(v.state, now)
	showInOrder(m.problems, v.problems, now)
	showInOrder(m.modes, v.modes, now)
	m.ownModes.show(v.ownModes, now)
	showInOrder(m.held, seated(m.held, v.held), now)
	showInOrder(m.waits, seated(m.waits, v.waits), now)
	m.more.show(v.more, now)
	m.ended.show(v.ended, now)
	m.recent.show(v.recent, now)
	m.autoRetry.show(v.autoRetry, now)
	m.login.show(v.login, now)
	m.open.show(v.open, now)
	m.quit.show(v.quit, now)
}

func showInOrder(items []*item, lines []line, now time.Time) {
	for i, it := range items {
		if i < len(lines) {
			it.show(lines[i], now)
		} else {
			it.show(line{}, now)
		}
	}
}

// seated returns one line for each item. A subject keeps its item, so an open submenu never turns into another
// agent's, and a new subject takes the item that has been free the longest.
func seated(items []*item, lines []line) []line {
	seats := make([]line, len(items))
	var newcomers []line
	for _, l := range lines {
		if i := slices.IndexFunc(items, func(it *item) bool { return it.shown.subject == l.subject }); i >= 0 {
			seats[i] = l
		} else {
			newcomers = append(newcomers, l)
		}
	}
	for _, l := range newcomers {
		best := -1
		for i, it := range items {
			if seats[i].text == "" && (best < 0 || it.freeLongerThan(items[best])) {
				best = i
			}
		}
		seats[best] = l
	}
	return seats
}

func (it *item) freeLongerThan(other *item) bool {
	return it.hidden && (!other.hidden || it.hiddenAt.Before(other.hiddenAt))
}

// show changes only what differs. It leaves a hidden widget alone, because on Windows any change shows it.
func (it *item) show(l line, now time.Time) {
	if l.text == "" {
		showInOrder(it.children, nil, now) // so that they ignore a late click too
		if !it.hidden {
			it.widget.Hide()
			it.hidden, it.hiddenAt = true, now
		}
		return
	}
	if it.shown.subject != "" && it.shown.subject != l.subject {
		it.deafTill = now.Add(settleTime)
		if it.hidden {
			it.deafTill = it.hiddenAt.Add(settleTime)
		}
	}
	if it.dirty || l.text != it.shown.text {
		it.widget.SetTitle(menuLabel(runtime.GOOS, l.text))
	}
	if it.dirty || l.checked != it.shown.checked {
		either(l.checked, it.widget.Check, it.widget.Uncheck)
	}
	if it.dirty || l.enabled() != it.shown.enabled() {
		either(l.enabled(), it.widget.Enable, it.widget.Disable)
	}
	for len(it.children) < len(l.children) {
		it.children = append(it.children, it.addChild())
	}
	showInOrder(it.children, l.children, now)
	if it.hidden {
		it.widget.Show()
	}
	it.shown, it.hidden, it.dirty = l, false, false
}

// click returns what a click on the item means now.
func (it *item) click(now time.Time) action {
	it.dirty = true
	if it.hidden || now.Before(it.deafTill) {
		return action{}
	}
	return it.shown.action
}

func (l line) enabled() bool { return l.action.verb != nothing || len(l.children) > 0 }

func either(condition bool, then, otherwise func()) {
	if condition {
		then()
	} else {
		otherwise()
	}
}
