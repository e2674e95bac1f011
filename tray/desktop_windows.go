package tray

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/windows"

	"unstuck/core/words"
)

const tellsWhenMenuOpens = true

// Notifications are balloons of the tray icon, which Windows 10 and 11 show as toasts. That needs no installer
// and no PowerShell, but systray has no API for it: these three are its private values, which a test checks.
const (
	systrayWindowClass = "SystrayClass"
	systrayIconID      = 100
	systrayMessage     = 0x0400 + 1
)

const (
	popupMenuClass      = "#32768"
	wmEndSession        = 0x0016
	wmEnterMenuLoop     = 0x0211
	ninBalloonUserClick = 0x0405
	nimModify           = 0x1
	nifInfo             = 0x10
	niifUser            = 0x4         // show the tray icon
	gwlpWndProc         = ^uintptr(3) // -4
)

var (
	user32           = windows.NewLazySystemDLL("user32.dll")
	findWindowEx     = user32.NewProc("FindWindowExW")
	getWindowLongPtr = user32.NewProc("GetWindowLongPtrW")
	setWindowLongPtr = user32.NewProc("SetWindowLongPtrW")
	invalidateRect   = user32.NewProc("InvalidateRect")
	callWindowProc   = user32.NewProc("CallWindowProcW")
	shellNotifyIcon  = windows.NewLazySystemDLL("shell32.dll").NewProc("Shell_NotifyIconW")
)

// notifyIconData is NOTIFYICONDATAW.
type notifyIconData struct {
	size                       uint32
	window                     uintptr
	id, flags, callbackMessage uint32
	icon                       uintptr
	tip                        [128]uint16
	state, stateMask           uint32
	info                       [256]uint16
	timeoutOrVersion           uint32
	infoTitle                  [64]uint16
	infoFlags                  uint32
	guid                       windows.GUID
	balloonIcon                uintptr
}

type desktop struct {
	events desktopEvents
	window atomic.Uintptr // systray's, once it exists

	mu    sync.Mutex
	click action // of the balloon; an icon has one at a time
}

func checkHost() error {
	if nextWindow("Shell_TrayWnd", 0) == 0 {
		return words.Error("error.desktop.no-taskbar")
	}
	return nil
}

func openDesktop(events desktopEvents) (*desktop, error) {
	var session uint32
	if err := windows.ProcessIdToSessionId(windows.GetCurrentProcessId(), &session); err == nil && session == 0 {
		return nil, words.Error("error.desktop.service")
	}
	return &desktop{events: events}, nil
}

func nextWindow(class string, after uintptr) uintptr {
	window, _, _ := findWindowEx.Call(0, after, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(class))), 0)
	return window
}

// ownWindows tells our windows of a class from those of other apps.
func ownWindows(class string) (own []uintptr) {
	for window := nextWindow(class, 0); window != 0; window = nextWindow(class, window) {
		var pid uint32
		if _, err := windows.GetWindowThreadProcessId(windows.HWND(window), &pid); err == nil && pid == windows.GetCurrentProcessId() {
			own = append(own, window)
		}
	}
	return own
}

// attach puts a window procedure in front of systray's, for the messages that it drops or misreads.
func (d *desktop) attach() {
	window := cmp.Or(ownWindows(systrayWindowClass)...)
	d.window.Store(window)
	if window == 0 || setWindowLongPtr.Find() != nil { // 32-bit Windows has another name for it
		return
	}
	previous, _, _ := getWindowLongPtr.Call(window, gwlpWndProc)
	_, _, _ = setWindowLongPtr.Call(window, gwlpWndProc, windows.NewCallback(func(window, message, wParam, lParam uintptr) uintptr {
		switch message := uint32(message); {
		case message == systrayMessage && uint16(lParam) == ninBalloonUserClick:
			d.mu.Lock()
			d.events.clicked(d.click)
			d.mu.Unlock()
		case message == wmEnterMenuLoop:
			d.events.menuOpened()
		case message == wmEndSession && wParam == 0:
			return 0 // the shutdown was called off, but systray would still remove the icon
		}
		result, _, _ := callWindowProc.Call(previous, window, message, wParam, lParam)
		return result
	}))
}

// repaint shows a new label in a menu that is open, which otherwise waits for the pointer to cross it.
func (d *desktop) repaint() {
	for _, window := range ownWindows(popupMenuClass) {
		_, _, _ = invalidateRect.Call(window, 0, 1)
	}
}

func (d *desktop) notify(n notification) (id uint32, err error) {
	data := notifyIconData{window: d.window.Load(), id: systrayIconID, flags: nifInfo, infoFlags: niifUser}
	if data.window == 0 {
		return 0, errors.New("there is no tray icon to show it from")
	}
	data.size = uint32(unsafe.Sizeof(data))
	_, _, _ = shellNotifyIcon.Call(nimModify, uintptr(unsafe.Pointer(&data))) // no text removes the earlier balloon
	d.mu.Lock()
	d.click = n.click
	d.mu.Unlock()
	copy(data.infoTitle[:], windows.StringToUTF16(cut(n.title, len(data.infoTitle)-1)))
	copy(data.info[:], windows.StringToUTF16(cut(n.body, len(data.info)-1)))
	if ok, _, err := shellNotifyIcon.Call(nimModify, uintptr(unsafe.Pointer(&data))); ok == 0 {
		return 0, fmt.Errorf("Shell_NotifyIcon: %w", err)
	}
	return 0, nil
}

func (d *desktop) withdraw(uint32) {}

func (d *desktop) isShowing(uint32) bool { return false }

func (d *desktop) close() {}
