(* Grids as lists of rows, laid over the plane in squares of some side. *)
Require Import Bool Lia List ZArith.
Import ListNotations.
Open Scope Z_scope.

Definition grid (A : Type) := list (list A).

(* Each item has the property at its place. *)
Fixpoint along {A} (P : Z -> A -> Prop) (side x : Z) (items : list A) : Prop :=
  match items with
  | [] => True
  | item :: rest => P x item /\ along P side (x + side) rest
  end.

Definition across {A} (P : Z -> Z -> A -> Prop) (side x y : Z) (g : grid A) : Prop :=
  along (fun y row => along (fun x => P x y) side x row) side y g.

Lemma along_move {A} (P Q : Z -> A -> Prop) side shift items :
  (forall x item, P x item -> Q (x + shift) item) ->
  forall x, along P side x items -> along Q side (x + shift) items.
Proof.
  intros move. induction items; simpl; [easy|]. intros x [here rest]. split; [auto|].
  replace (x + shift + side) with (x + side + shift) by ring. auto.
Qed.

Lemma across_move {A} (P Q : Z -> Z -> A -> Prop) side shift g x y :
  (forall x y item, P x y item -> Q (x + shift) (y + shift) item) ->
  across P side x y g -> across Q side (x + shift) (y + shift) g.
Proof. intros move. apply along_move. intros y' row. apply along_move. auto. Qed.

(* ---- Filling ---- *)

Definition filled {A} (m : nat) (item : A) : grid A := repeat (repeat item m) m.

Lemma along_repeat {A} (P : Z -> A -> Prop) side item m : 0 <= side -> forall x,
  (forall x', x <= x' -> x' + side <= x + Z.of_nat m * side -> P x' item) ->
  along P side x (repeat item m).
Proof.
  intros positive. induction m; cbn [repeat along]; [easy|]. intros x all.
  split; [|apply IHm; intros]; apply all; nia.
Qed.

Lemma across_filled {A} (P : Z -> Z -> A -> Prop) side item m x y : 0 <= side ->
  (forall x' y', x <= x' -> x' + side <= x + Z.of_nat m * side ->
                 y <= y' -> y' + side <= y + Z.of_nat m * side -> P x' y' item) ->
  across P side x y (filled m item).
Proof. intros. apply along_repeat; [easy|]. intros. apply along_repeat; auto. Qed.

Definition is_square {A} (m : nat) (g : grid A) : bool :=
  (length g =? m)%nat && forallb (fun row => (length row =? m)%nat) g.

Lemma filled_square {A} m (item : A) : is_square m (filled m item) = true.
Proof.
  unfold is_square, filled. rewrite repeat_length, Nat.eqb_refl. apply forallb_forall.
  intros row listed. apply repeat_spec in listed. subst. rewrite repeat_length. apply Nat.eqb_refl.
Qed.

(* ---- Testing ---- *)

Fixpoint all_along {A} (test : Z -> A -> bool) (side x : Z) (items : list A) : bool :=
  match items with
  | [] => true
  | item :: rest => test x item && all_along test side (x + side) rest
  end.

Definition all_across {A} (test : Z -> Z -> A -> bool) (side x y : Z) (g : grid A) : bool :=
  all_along (fun y row => all_along (fun x => test x y) side x row) side y g.

Lemma along_tested {A} test (P : Z -> A -> Prop) side items : 0 <= side -> forall x,
  (forall x' item, In item items -> x <= x' -> x' + side <= x + Z.of_nat (length items) * side ->
                   test x' item = true -> P x' item) ->
  all_along test side x items = true -> along P side x items.
Proof.
  intros positive. induction items; cbn [all_along along length In]; [easy|].
  intros x sound [here rest]%andb_true_iff.
  split; [|apply IHitems; [intros|easy]]; apply sound; auto; nia.
Qed.

Lemma across_tested {A} test (P : Z -> Z -> A -> Prop) side m g x y :
  0 <= side -> is_square m g = true ->
  (forall x' y' item, x <= x' -> x' + side <= x + Z.of_nat m * side ->
                      y <= y' -> y' + side <= y + Z.of_nat m * side ->
                      test x' y' item = true -> P x' y' item) ->
  all_across test side x y g = true -> across P side x y g.
Proof.
  intros positive [height%Nat.eqb_eq widths]%andb_true_iff sound.
  rewrite forallb_forall in widths.
  apply along_tested; [easy|]. intros y' row width%widths%Nat.eqb_eq ? ?.
  apply along_tested; [easy|]. intros x' item _ ? ?. apply sound; congruence.
Qed.

(* ---- Joining ---- *)

Fixpoint beside {A} (left right : grid A) : grid A :=
  match left, right with
  | first :: left', second :: right' => (first ++ second) :: beside left' right'
  | _, _ => []
  end.

Lemma along_append {A} (P : Z -> A -> Prop) side first second : forall x,
  along P side x first -> along P side (x + Z.of_nat (length first) * side) second ->
  along P side x (first ++ second).
Proof.
  induction first; cbn [along length app]; intros x early late.
  - now rewrite Z.add_0_r in late.
  - split; [easy|]. apply IHfirst; [easy|]. now replace (x + side + _)
      with (x + Z.of_nat (S (length first)) * side) by lia.
Qed.

Lemma across_beside {A} (P : Z -> Z -> A -> Prop) side m x left : forall right y,
  forallb (fun row => (length row =? m)%nat) left = true ->
  across P side x y left -> across P side (x + Z.of_nat m * side) y right ->
  across P side x y (beside left right).
Proof.
  unfold across. induction left; intros [|second right] y; simpl; try easy.
  intros [width%Nat.eqb_eq ?]%andb_true_iff [? ?] [? ?]. subst. auto using along_append.
Qed.

Lemma beside_length {A} (left : grid A) : forall right,
  length left = length right -> length (beside left right) = length left.
Proof. induction left; intros [|second right]; simpl; auto. Qed.

Lemma across_four {A} (P : Z -> Z -> A -> Prop) side m x y a b c d :
  is_square m a = true -> is_square m b = true -> is_square m c = true ->
  across P side x y a -> across P side (x + Z.of_nat m * side) y b ->
  across P side x (y + Z.of_nat m * side) c ->
  across P side (x + Z.of_nat m * side) (y + Z.of_nat m * side) d ->
  across P side x y (beside a b ++ beside c d).
Proof.
  intros [height%Nat.eqb_eq ?]%andb_true_iff [?%Nat.eqb_eq _]%andb_true_iff [_ ?]%andb_true_iff.
  intros. apply along_append; [|rewrite beside_length, height by congruence];
    now apply across_beside with (m := m).
Qed.

(* ---- Two by two ---- *)

Fixpoint sweep_row {A B} (f : A -> A -> A -> A -> B) (top bottom : list A) : list B :=
  match top, bottom with
  | a :: (b :: _) as top', c :: (d :: _) as bottom' => f a b c d :: sweep_row f top' bottom'
  | _, _ => []
  end.

Fixpoint sweep {A B} (f : A -> A -> A -> A -> B) (g : grid A) : grid B :=
  match g with
  | top :: (bottom :: _) as rest => sweep_row f top bottom :: sweep f rest
  | _ => []
  end.

Lemma across_sweep {A B} (f : A -> A -> A -> A -> B) (P : Z -> Z -> A -> Prop)
    (Q : Z -> Z -> B -> Prop) side :
  (forall x y a b c d, P x y a -> P (x + side) y b -> P x (y + side) c ->
                       P (x + side) (y + side) d -> Q x y (f a b c d)) ->
  forall g x y, across P side x y g -> across Q side x y (sweep f g).
Proof.
  intros sound.
  assert (rows : forall y top bottom x,
    along (fun x => P x y) side x top -> along (fun x => P x (y + side)) side x bottom ->
    along (fun x => Q x y) side x (sweep_row f top bottom)).
  { induction top as [|a [|b top] IH]; try easy. intros [|c [|d bottom]] x; try easy.
    intros [? upper] [? lower]. split; [|now apply IH]. destruct upper, lower. auto. }
  induction g as [|top [|bottom g] IH]; try easy. intros x y [? rest].
  split; [|now apply IH]. destruct rest. auto.
Qed.
