package push

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAWebhooksReplyIsReadForAFailure(t *testing.T) {
	for body, want := range map[string]error{
		``:                                    nil,
		`ok`:                                  nil,
		`[1]`:                                 nil,
		`{"errcode":0,"errmsg":"ok"}`:         nil,
		`{"code":200,"error":null}`:           nil,
		`{"code":1,"msg":"success"}`:          nil,
		`{"code":"a1b2","error":""}`:          nil,
		`{"status":1,"data":{"errcode":5}}`:   nil,
		`{"errcode":300001}`:                  codeError(300001),
		`{"errcode":40035000,"errmsg":"no"}`:  codeError(40035000),
		`{"code":"903"}`:                      codeError(903),
		`{"errno":-1}`:                        codeError(-1),
		`{"ok":false}`:                        errRejected,
		`{"success":false,"code":200}`:        errRejected,
		`{"status":"error"}`:                  errRejected,
		`{"error":{"message":"no such key"}}`: errRejected,
	} {
		assert.Equal(t, want, send(t.Context(), newService(t, answer(body)).webhook(), "hello"), body)
	}
}

func TestAReplyWithoutTheServicesReceiptIsNoSuccess(t *testing.T) {
	for _, body := range []string{"", "Blocked", "{}"} {
		_, proxy := newServiceBehindProxy(t, answer(body))
		for _, name := range []string{"Telegram", "DingTalk", "PushPlus", "ServerChan"} {
			assert.Equal(t, errStranger, send(t.Context(), through(proxy, httpServices[name]), "hello"), name)
		}
	}
}

func TestOnlyAnErrorCodeThatMeansBusyIsTriedAgain(t *testing.T) {
	for code, want := range map[codeError]bool{-1: true, 429: true, 500: true, 401: false, 900: false, 300001: false} {
		assert.Equal(t, want, mayPass(code), code)
	}
}
