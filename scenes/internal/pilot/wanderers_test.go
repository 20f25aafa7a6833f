package pilot

import (
	"fmt"
	"testing"
)

func TestBeatenTrainersWanderAndTakeRematches(t *testing.T) {
	v := afterTheEnding(t, "dusk")
	data, met := v.Adventure().Data(), map[string]int{}
	for id := range data.Maps {
		v.Adventure().State().Flags["been:"+id] = 1
	}
	for range 12 {
		state := v.call("hearthwick_lodge.host")
		for id, m := range data.Maps {
			for name, thing := range m.Things {
				if thing.If != fmt.Sprint("wandering=", state.Flags["wandering"]) {
					continue
				}
				v.call(id + "." + name)
				v.wantHeard("trainer." + thing.Trainer + "_again2.lost")
				met[thing.Trainer]++
			}
		}
	}
	if fmt.Sprint(met) != "map[dilly:2 fitch:2 hob:2 robin:2 tam:2 tup:2]" {
		t.Errorf("met %v", met)
	}
}
