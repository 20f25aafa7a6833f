package router

import (
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/huin/goupnp/soap"
)

// quirkyRouter has the habits of routers that miniupnpd lacks.
type quirkyRouter struct {
	leaseFault  int // its answer to a lease that ends
	cannotRenew bool
	refuses     bool

	mu    sync.Mutex
	ports map[string]string
}

func (q *quirkyRouter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet {
		fmt.Fprint(w, `<root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceList><device><serviceList><service>
			<serviceType>urn:schemas-upnp-org:service:WANPPPConnection:1</serviceType><controlURL>/control</controlURL>
			</service></serviceList></device></deviceList></device></root>`)
		return
	}
	var request struct {
		Body struct {
			Action struct {
				XMLName                                                               xml.Name
				NewExternalPort, NewInternalClient, NewInternalPort, NewLeaseDuration string
			} `xml:",any"`
		}
	}
	if err := xml.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	a, answer, fault := request.Body.Action, "", 0
	holder, asker := q.ports[a.NewExternalPort], a.NewInternalClient+":"+a.NewInternalPort
	switch name := a.XMLName.Local; {
	case name == "GetSpecificPortMappingEntry":
		client, port, _ := strings.Cut(holder, ":")
		answer = "<NewInternalClient>" + client + "</NewInternalClient><NewInternalPort>" + port + "</NewInternalPort>"
	case name == "DeletePortMapping":
		delete(q.ports, a.NewExternalPort)
	case q.refuses:
		fault = 606
	case q.leaseFault != 0 && a.NewLeaseDuration != "0":
		fault = q.leaseFault
	case holder != "" && (holder != asker || q.cannotRenew):
		fault = portTaken
	default:
		q.ports[a.NewExternalPort] = asker
	}
	answer = "<Response>" + answer + "</Response>"
	if fault != 0 {
		w.WriteHeader(http.StatusInternalServerError)
		answer = fmt.Sprintf("<s:Fault><detail><UPnPError><errorCode>%d</errorCode></UPnPError></detail></s:Fault>", fault)
	}
	fmt.Fprint(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>`+answer+`</s:Body></s:Envelope>`)
}

func (q *quirkyRouter) table() string {
	q.mu.Lock()
	defer q.mu.Unlock()
	return fmt.Sprint(q.ports)
}

func describeAt(t *testing.T, handler http.Handler) ([]protocol, error) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	location, _ := url.Parse(server.URL)
	loopback := netip.MustParseAddr(location.Hostname())
	client := gatewayClient(loopback, loopback)
	client.Timeout = 0 // the machine may be slow
	return describe(t.Context(), client, location)
}

func (q *quirkyRouter) service(t *testing.T) protocol {
	found, err := describeAt(t, q)
	if err != nil || len(found) != 1 {
		t.Fatal(found, err)
	}
	return found[0]
}

func TestQuirkyRoutersOpenRenewAndClose(t *testing.T) {
	inside := netip.MustParseAddrPort("192.168.1.20:7779")
	for _, q := range []*quirkyRouter{{}, {leaseFault: onlyPermanent}, {leaseFault: invalidArguments}, {cannotRenew: true}, {leaseFault: onlyPermanent, cannotRenew: true}} {
		q.ports = map[string]string{"7779": "192.168.1.9:7779"}
		p := q.service(t)
		for range 2 { // as after a crash, too
			port, lease, err := p.open(inside, 7779)
			if err != nil || port != 7780 || (lease == 0) != (q.leaseFault != 0) || q.table() != "map[7779:192.168.1.9:7779 7780:192.168.1.20:7779]" {
				t.Fatalf("opened %d for %v with %v, leaving %s", port, lease, err, q.table())
			}
		}
		err := errors.Join(p.close(inside, 7780), p.close(inside, 7779))
		if err != nil || q.table() != "map[7779:192.168.1.9:7779]" {
			t.Errorf("closed with %v, leaving %s", err, q.table())
		}
	}
}

// slowLine brings a router's answers after a time on the fake clock.
type slowLine struct {
	router http.Handler
	delay  time.Duration
}

func (l slowLine) RoundTrip(r *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	l.router.ServeHTTP(answer, r)
	time.Sleep(l.delay)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return answer.Result(), nil
}

func TestARouterThatIsSlowToOpenIsWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := soap.NewSOAPClient(url.URL{Scheme: "http", Host: "router.test"})
		client.HTTPClient = http.Client{Timeout: patience, Transport: slowLine{&quirkyRouter{ports: map[string]string{}}, 5 * time.Second}}
		if _, _, err := (&upnp{client, "service"}).open(netip.MustParseAddrPort("192.168.1.20:7779"), 7779); err != nil {
			t.Error(err)
		}
	})
}

func TestARefusalIsNotSilence(t *testing.T) {
	_, _, err := (&quirkyRouter{refuses: true}).service(t).open(netip.MustParseAddrPort("192.168.1.20:7779"), 7779)
	if !errors.Is(err, errRefused) {
		t.Error(err)
	}
}

func TestAnEndlessDescriptionIsCutOff(t *testing.T) {
	_, err := describeAt(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, err := fmt.Fprint(w, "<root>")
		for err == nil {
			_, err = fmt.Fprint(w, strings.Repeat("<a/>", 1000))
		}
	}))
	if err == nil {
		t.Error("it was read")
	}
}
