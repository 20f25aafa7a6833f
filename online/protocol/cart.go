package protocol

// Everything in this file is refereed.

// MaxCart is the size of the largest cart, in bytes. A relay may take less.
const MaxCart = 64 << 20

// CartOffer is what an organiser says of the cart that they left with the relay,
// which does not look inside. A joiner holds what comes to it, and to the profile.
type CartOffer struct {
	Title  string `json:"title" wire:"max=192"`
	Author string `json:"author" wire:"max=256"`
	Size   int    `json:"size" wire:"min=0,max=67108864"`
}

// Made reports whether there is a cart on offer.
func (o CartOffer) Made() bool { return o.Size > 0 }

// LeftCart names a file that its sender has uploaded whole, for a new venue to offer.
type LeftCart struct {
	CartOffer
	SHA256 string `json:"sha256" wire:"max=64"`
}

// CartUpload brings the next PartSize bytes of a cart's file, or the last. The
// answer is CartStored. Data that does not start where the relay's copy ends is
// passed over, so an upload starts, and resumes, with none.
type CartUpload struct {
	// SHA256 is the file's, in lower-case hexadecimal. It is not the cart's hash.
	SHA256 string `json:"sha256" wire:"required,max=64"`
	Size   int    `json:"size"`
	Offset int    `json:"offset"`
	Data   []byte `json:"data,omitempty"`
}

// CartStored says how many bytes of the file the relay has.
type CartStored struct {
	Bytes int `json:"bytes" wire:"min=0"`
}

// CartQuery asks for a venue's CartOffer, by a code that admits to it. Its
// members may give any code of it.
type CartQuery struct {
	Code string `json:"code" wire:"max=40"`
}

// CartFetch asks for one CartPart of a venue's cart, by a code as in CartQuery.
type CartFetch struct {
	Code   string `json:"code" wire:"max=40"`
	Offset int    `json:"offset" wire:"min=0"`
}

// CartPart is up to PartSize bytes of a cart's file.
type CartPart struct {
	Offset int    `json:"offset"`
	Data   []byte `json:"data"`
}

// Type implements wire.Message.
func (CartOffer) Type() string  { return "cart_offer" }
func (CartUpload) Type() string { return "cart_upload" }
func (CartStored) Type() string { return "cart_stored" }
func (CartQuery) Type() string  { return "cart_query" }
func (CartFetch) Type() string  { return "cart_fetch" }
func (CartPart) Type() string   { return "cart_part" }
