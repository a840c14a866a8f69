// An unknown op may be a loop nest.
"other.nest"() ({
  %i = linalg.index 3 : index
  linalg.yield %i : index
}) : () -> ()
