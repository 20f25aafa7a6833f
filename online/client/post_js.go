package client

import (
	"context"
	"errors"
	"syscall/js"
)

// postToWebServer uses the page's fetch.
func postToWebServer(ctx context.Context, p posting) (status int, body []byte, _ error) {
	headers := map[string]any{}
	for name, value := range p.headers {
		headers[name] = value
	}
	control := js.Global().Get("AbortController").New()
	defer context.AfterFunc(ctx, func() { control.Call("abort") })()
	response, err := await(js.Global().Call("fetch", p.site+p.path, map[string]any{
		"method": "POST", "headers": headers, "body": string(p.body), "redirect": "error", "signal": control.Get("signal"),
	}))
	if err != nil {
		return 0, nil, err
	}
	text, err := await(response.Call("text"))
	if err != nil {
		return 0, nil, err
	}
	return response.Get("status").Int(), []byte(text.String()), nil
}

func await(promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	tell := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer tell.Release()
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", tell)
	outcome := <-settled
	if outcome.Get("status").String() == "rejected" {
		return js.Undefined(), errors.New(js.Global().Call("String", outcome.Get("reason")).String())
	}
	return outcome.Get("value"), nil
}
