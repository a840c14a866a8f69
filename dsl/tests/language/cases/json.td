def op;
class Unused;
class Named<string s> { string own = NAME; string joined = s # "x"; }
multiclass M {
  def _x {
    field bits<2> raw;
    bits<2> copy = { raw{0}, 1 };
    code text = [{"a\
	b}];
    dag tree = (op:$root [1, 2]:$list, $unset, Named<?>);
  }
}
defm A : M;
