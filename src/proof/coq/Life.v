(* Life, and what it means to count cells. The claims rest on these definitions alone. *)
Require Export Bool Lia List ZArith.
Export ListNotations.
Open Scope Z_scope.

(* Which cells of the plane are alive, by x and y. *)
Definition pattern := Z -> Z -> bool.

Definition pattern_of (cells : list (Z * Z)) : pattern :=
  fun x y => existsb (fun cell => (fst cell =? x) && (snd cell =? y)) cells.

(* The numbers of live neighbours with which a dead cell is born, and a live one survives. *)
Record rule := { births : list nat; survivals : list nat }.

Definition lives (r : rule) (alive : bool) (neighbours : list bool) : bool :=
  let count := length (filter (fun neighbour => neighbour) neighbours) in
  existsb (Nat.eqb count) (if alive then survivals r else births r).

Definition next (r : rule) (p : pattern) : pattern :=
  fun x y => lives r (p x y)
    [ p (x - 1) (y - 1); p x (y - 1); p (x + 1) (y - 1);
      p (x - 1) y;                    p (x + 1) y;
      p (x - 1) (y + 1); p x (y + 1); p (x + 1) (y + 1) ].

Fixpoint generation (r : rule) (t : nat) (p : pattern) : pattern :=
  match t with
  | O => p
  | S earlier => next r (generation r earlier p)
  end.

(* The same for a time that is written in binary, and so may be large. *)
Definition after (r : rule) (t : Z) (p : pattern) : pattern := generation r (Z.to_nat t) p.

(* Exactly n cells are alive. *)
Definition exactly (n : Z) (p : pattern) : Prop :=
  exists cells : list (Z * Z),
    NoDup cells /\ n = Z.of_nat (length cells) /\
    forall x y, In (x, y) cells <-> p x y = true.

(* At least n different cells are alive. *)
Definition at_least (n : Z) (p : pattern) : Prop :=
  exists cells : list (Z * Z),
    NoDup cells /\ n <= Z.of_nat (length cells) /\
    forall x y, In (x, y) cells -> p x y = true.
