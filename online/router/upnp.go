package router

import (
	"context"
	"errors"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/huin/goupnp/soap"
)

// Error codes of UPnP's WANIPConnection.
const (
	invalidArguments = 402 // what some routers say for onlyPermanent
	noSuchEntry      = 714
	portTaken        = 718
	onlyPermanent    = 725
	portInOtherUse   = 729
)

// portsToTry follow the wanted one in order, so that the next run finds the same one.
const portsToTry = 16

// upnp is one of a router's connections to the internet. Their three types take the same actions.
type upnp struct {
	client      *soap.SOAPClient
	serviceType string
}

// entry names a forwarded port. Routers want the fields in this order.
type entry struct{ NewRemoteHost, NewExternalPort, NewProtocol string }

func entryFor(port uint16) *entry { return &entry{"", strconv.Itoa(int(port)), "TCP"} }

func (u *upnp) outsideAddress() (netip.Addr, error) {
	var answer struct{ NewExternalIPAddress string }
	err := u.client.PerformActionCtx(context.Background(), u.serviceType, "GetExternalIPAddress", nil, &answer)
	if err != nil && faultCode(err) == 0 {
		return netip.Addr{}, err
	}
	address, _ := netip.ParseAddr(strings.TrimSpace(answer.NewExternalIPAddress)) // one with none says "", or faults
	return address, nil
}

func (u *upnp) open(inside netip.AddrPort, wanted uint16) (port uint16, lease time.Duration, err error) {
	lease = wantedLease
	for next := int(wanted); next < min(int(wanted)+portsToTry, 1<<16); next++ {
		port = uint16(next)
		err = u.add(inside, port, lease)
		if code := faultCode(err); lease != 0 && (code == onlyPermanent || code == invalidArguments) {
			lease = 0
			err = u.add(inside, port, lease)
		}
		if faultCode(err) == portTaken && u.holder(port) == inside { // some routers cannot renew
			err = u.replace(inside, port, lease)
		}
		if code := faultCode(err); code != portTaken && code != portInOtherUse {
			break
		}
	}
	return port, lease, upnpError(err)
}

// close leaves a port that has since gone to someone else.
func (u *upnp) close(inside netip.AddrPort, port uint16) error {
	if holder := u.holder(port); holder.IsValid() && holder != inside {
		return nil
	}
	err := u.remove(port)
	if faultCode(err) == noSuchEntry {
		return nil
	}
	return upnpError(err)
}

func (u *upnp) add(inside netip.AddrPort, port uint16, lease time.Duration) error {
	request := struct {
		NewRemoteHost, NewExternalPort, NewProtocol, NewInternalPort, NewInternalClient string
		NewEnabled, NewPortMappingDescription, NewLeaseDuration                         string
	}{
		NewExternalPort: strconv.Itoa(int(port)), NewProtocol: "TCP",
		NewInternalPort: strconv.Itoa(int(inside.Port())), NewInternalClient: inside.Addr().String(),
		NewEnabled: "1", NewPortMappingDescription: "Linklings", NewLeaseDuration: strconv.Itoa(int(lease.Seconds())),
	}
	patient := *u.client
	patient.HTTPClient.Timeout = u.client.HTTPClient.Timeout * slowerToOpen
	return patient.PerformActionCtx(context.Background(), u.serviceType, "AddPortMapping", &request, nil)
}

func (u *upnp) remove(port uint16) error {
	return u.client.PerformActionCtx(context.Background(), u.serviceType, "DeletePortMapping", entryFor(port), nil)
}

func (u *upnp) replace(inside netip.AddrPort, port uint16, lease time.Duration) error {
	if err := u.remove(port); err != nil {
		return err
	}
	return u.add(inside, port, lease)
}

// holder gives where an outside port leads, or the zero address if the router does not say.
func (u *upnp) holder(port uint16) netip.AddrPort {
	var answer struct{ NewInternalClient, NewInternalPort string }
	_ = u.client.PerformActionCtx(context.Background(), u.serviceType, "GetSpecificPortMappingEntry", entryFor(port), &answer)
	holder, _ := netip.ParseAddrPort(answer.NewInternalClient + ":" + answer.NewInternalPort)
	return holder
}

func upnpError(err error) error {
	if faultCode(err) != 0 {
		return errors.Join(errRefused, err)
	}
	return err
}

// faultCode gives the code that the router answered with, or 0.
func faultCode(err error) int {
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok {
		return fault.Detail.UPnPError.Errorcode
	}
	return 0
}
