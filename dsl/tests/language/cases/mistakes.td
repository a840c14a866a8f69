def X { int a = 1 }
// -----
def X { string s = "open; }
// -----
def X { int a = 99999999999999999999; }
// -----
def X { int a = !szie([1]); }
// -----
#ifdef A
// -----
#ifndef A def X;
#endif
// -----
include "outer.td"
// -----
include "cycle.td"
// -----
include "gaurded.td"
// -----
class Register; def X : Regsiter;
// -----
class C { int width; } def X : C { let widht = 1; }
// -----
class C<int count> { int v = cuont; }
// -----
class C<Regster r>;
// -----
class C { int width; } class D<C c> { int v = c.widht; }
// -----
class C; def X { C c = C; }
// -----
class C<int n>; def X : C;
// -----
class C<int n>; def X : C<1, 2>;
// -----
class C<int count>; def X : C<cont = 1>;
// -----
class C<int n>; def X : C<1, n = 2>;
// -----
class C<string s> { int v = s; }
// -----
class A; class B; def a : A; def X { list<B> all = [a]; }
// -----
class C<int n> { bits<2> b = n; }
def X : C<4>;
// -----
def X { bits<4> b; let b{4} = 1; }
// -----
class C<bit b> { int v = !if(b, 1, "s"); }
// -----
def X { int v = !sub(1); }
// -----
class C<int x> { int x = x; }
// -----
class A : A;
// -----
class A; class B : A; def X : B, A;
// -----
class C { int v; }
class C;
// -----
def X;
def X;
// -----
defvar x = 1; defvar x = 2;
// -----
foreach i = [1] in class C;
// -----
class A; def B; defset list<A> All = { def X; }
// -----
class C { int a; int b = !add(a, 1); }
def X : C;
// -----
def X { int a = 0; int b = a; let a = b; }
// -----
class C; def Right : C; def X { C c = !cast<C>("Rigth"); }
// -----
class C; class Holder<string s> { C c = !cast<C>(s); }
defvar held = Holder<"Absent">;
// -----
def X { int v = [1][1]; }
// -----
def a; def b; defvar d = !con((a), (b));
// -----
defvar v = !cond(false : 1);
// -----
dump "so far so good";
defvar v = !div(1, 0);
// -----
class Small<int n> { assert !lt(n, 3), n # " is too large"; }
class Holder<int n> { Small small = Small<n>; }
multiclass M<int n> { def _held : Holder<n>; }
defm X : M<5>;
