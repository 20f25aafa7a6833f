-- A browser must load a cart that has a script, though no battle runs it.
assert(("duck"):upper() == "DUCK")
