package lan

import "linklings/link/discovery"

// StartSearch looks for hosts, within the network of a [Config.Bind].
func StartSearch(bind string, port uint16) (*discovery.Search, error) {
	ip, err := parseBind(bind)
	if err != nil {
		return nil, err
	}
	search, err := discovery.StartSearch(discovery.Links(port), ip)
	if err != nil {
		return nil, explainPort(err, ip, port)
	}
	return search, nil
}
