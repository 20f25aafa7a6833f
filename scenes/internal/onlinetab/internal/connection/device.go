package connection

import (
	"cmp"
	"crypto/rand"

	"linklings/saves"
)

// device is the secret by which relays know this game again. It is made when it is first needed.
func (conn *Connection) device() string {
	if conn.Memory.Get().Device == "" {
		fresh := rand.Text()
		conn.Memory.Change(func(o *saves.Online) { o.Device = cmp.Or(o.Device, fresh) })
	}
	return conn.Memory.Get().Device
}
