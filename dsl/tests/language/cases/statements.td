// A field sees the last `let` of another, wherever that stands.
class Sized<int n, int doubled = !mul(n, 2)> { int size = n; int bytes = !mul(size, 8); int twice = doubled; }
def Plain : Sized<1>;
def Body : Sized<doubled = 0, n = 1> { let size = 2; }
let size = 3 in def Outer : Sized<1>;
let size = 3 in def Both : Sized<1> { let size = 4; }
// -----
// A name means what it meant where it was written.
defvar x = 1;
class Early<int shadowed> { int seen = x; int own = 5; }
class Late<int own> : Early<0> { int x = 2; int later = x; int hidden = own; }
def X : Late<7> { defvar y = !add(x, 1); int z = y; }
// -----
class Tag<string text> { string tag = text; string owner = NAME; }
class Extra { int extra = 0; }
multiclass Pair<string prefix> {
  defvar long = NAME # "_long";
  def _left : Tag<prefix # NAME>;
  def Not#NAME : Tag<!cast<Tag>(NAME # "_left").tag>;
  def long;
}
multiclass Nested<bit more> : Pair<"base "> {
  if more then defm _more : Pair<"more ">; else def "";
}
defm A : Nested<true>;
let extra = 9 in defm B : Nested<false>, Extra;
// -----
class Numbered<int n> { int number = n; }
defset list<Numbered> All = {
  foreach i = {0-1, 5} in {
    defvar square = !mul(i, i);
    if !ne(i, 1) then def N#i : Numbered<square>;
  }
  defset list<Numbered> Some = { foreach name = ["a"] in foreach i = 2...1 in def name#i# : Numbered<i>; }
}
deftype Numbers = list<Numbered>;
def Sets { Numbers all = All; Numbers some = Some; }
// -----
class Encoded {
  field bits<8> inst = 0;
  bits<2> register;
  let inst{7-6} = register;
  let inst{1...0} = 0b10;
  let inst{2} = inst{1};
}
def Open : Encoded;
let inst<5> = 1 in def Known : Encoded { let register = 3; int whole = inst; }
// -----
class Node;
class Link<Node to> { Node target = to; }
class Node { int id = 1; }
def Loop : Node { Link link = Link<Loop>; int again = !cast<Node>("Loop").id; }
// -----
class Checked<int n> { int v = n; assert !lt(v, 3), "too large"; dump "v is " # v; }
def X : Checked<9> { let v = 2; }
foreach i = [1] in dump "i is " # i;
// -----
#define HERE
#ifdef GIVEN
  #ifndef HERE
    this is never read "
    #ifdef INNER
    #endif
  #else // A comment may follow.
def Taken;
  #endif
#else
def Skipped;
#endif
/* Comments /* nest. */ def Hidden; */
def 1st;
// -----
include "guarded.td"
include "guarded.td"
def X : Guarded;
