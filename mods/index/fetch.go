package index

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"linklings/mods"
	"linklings/mods/incoming"
)

const (
	maxRedirects = 5
	// silenceLimit is how long a server may send nothing.
	silenceLimit = 30 * time.Second
)

// ParseAddress reads what a player typed. It takes https if nothing else is
// said, and an address that ends in / or has no path as the index's folder.
func ParseAddress(text string) (*url.URL, error) {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	if err != nil || !onTheWeb(address) || len(text) > MaxAddress || strings.ContainsAny(text, " \t") {
		return nil, refuse("index.bad_address")
	}
	if address.Path == "" || strings.HasSuffix(address.Path, "/") {
		address = address.JoinPath("/", FileName)
	}
	return address, nil
}

// onTheWeb also refuses a user's name, with which an address can pass for another host's.
func onTheWeb(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != "" && address.User == nil
}

// Fetch gets the index at an address.
func Fetch(ctx context.Context, address string) (*Index, error) {
	parsed, err := ParseAddress(address)
	if err != nil {
		return nil, err
	}
	var within fence
	answer, err := get(ctx, parsed.String(), &within)
	if err != nil {
		return nil, err
	}
	defer answer.Close()
	data, err := io.ReadAll(io.LimitReader(answer, maxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxBytes:
		return nil, tooLong()
	}
	index, err := parse(data, answer.response.Request.URL)
	if err != nil {
		return nil, err
	}
	index.outside = within.outside.Load()
	return index, nil
}

// Open starts to fetch one of the index's files.
func (x *Index) Open(ctx context.Context, file incoming.File) (io.ReadCloser, error) {
	var within fence
	within.outside.Store(x.outside)
	answer, err := get(ctx, file.URL, &within)
	if err != nil {
		return nil, &mods.Within{Name: file.Name, Err: err}
	}
	return answer, nil
}

// answer is a response's body, which ends if the server falls silent.
type answer struct {
	response *http.Response
	host     string
	silence  *time.Timer
	cancel   context.CancelFunc
}

func get(ctx context.Context, address string, within *fence) (*answer, error) {
	ctx, cancel := context.WithCancel(ctx)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		cancel()
		return nil, refuse("index.bad_address")
	}
	request.Close = true // nothing stays open between the player's requests
	request.Header.Set("User-Agent", "Linklings/"+mods.GameVersion)
	a := &answer{host: request.URL.Host, silence: time.AfterFunc(silenceLimit, cancel), cancel: cancel}
	a.response, err = (&http.Client{Transport: within.transport(), CheckRedirect: checkRedirect}).Do(request)
	switch {
	case err != nil:
		a.silence.Stop()
		cancel()
		return nil, a.explain(err)
	case a.response.StatusCode != http.StatusOK:
		a.Close()
		return nil, refuse("index.status", "host", a.host, "status", strconv.Itoa(a.response.StatusCode))
	}
	return a, nil
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	last := earlier[len(earlier)-1].URL
	if len(earlier) > maxRedirects || !onTheWeb(next.URL) || last.Scheme == "https" && next.URL.Scheme != "https" {
		return refuse("index.redirected", "host", last.Host)
	}
	return nil
}

func (a *answer) explain(err error) error {
	if refusal, ok := errors.AsType[*mods.Refusal](err); ok {
		return refusal
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return refuse("index.certificate", "host", a.host)
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return refuse("index.plain_only", "host", a.host)
	}
	return refuse("index.no_answer", "host", a.host)
}

func (a *answer) Read(into []byte) (int, error) {
	size, err := a.response.Body.Read(into)
	a.silence.Reset(silenceLimit)
	if err != nil && !errors.Is(err, io.EOF) {
		err = refuse("index.cut_off", "host", a.host)
	}
	return size, err
}

func (a *answer) Close() error {
	defer a.cancel()
	a.silence.Stop()
	return a.response.Body.Close()
}
