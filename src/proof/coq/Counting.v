(* Live cells in rectangles, which add up where the rectangles do not overlap. *)
Require Import Bool Lia List ZArith.
From Hashlife Require Import Life Grids.
Import ListNotations.
Open Scope Z_scope.

Definition inside (x y width height cx cy : Z) : Prop :=
  x <= cx < x + width /\ y <= cy < y + height.

(* The rectangle has at least n / scale live cells. *)
Definition has (scale : Z) (p : pattern) (x y width height n : Z) : Prop :=
  exists cells, NoDup cells /\ n <= scale * Z.of_nat (length cells) /\
    forall cx cy, In (cx, cy) cells -> p cx cy = true /\ inside x y width height cx cy.

Lemma has_none scale p x y width height n : n <= 0 -> has scale p x y width height n.
Proof. exists []. split; [constructor|]. split; [simpl; lia|easy]. Qed.

Lemma has_cell p x y : has 1 p x y 1 1 (Z.b2z (p x y)).
Proof.
  destruct (p x y) eqn:alive; [|now apply has_none].
  exists [(x, y)]. split; [now repeat constructor|]. split; [easy|].
  intros cx cy [[= <- <-]|[]]. unfold inside. split; [easy|lia].
Qed.

Lemma has_fewer scale p x y width height n n' :
  has scale p x y width height n -> n' <= n -> has scale p x y width height n'.
Proof. intros (cells & ? & ? & ?) ?. exists cells. split; [easy|]. split; [lia|easy]. Qed.

Lemma has_scaled scale p x y width height n :
  0 <= scale -> has 1 p x y width height n -> has scale p x y width height (scale * n).
Proof. intros ? (cells & ? & ? & ?). exists cells. split; [easy|]. split; [nia|easy]. Qed.

Lemma no_duplicates {A} (first second : list A) :
  NoDup first -> NoDup second -> (forall a, In a first -> In a second -> False) ->
  NoDup (first ++ second).
Proof.
  induction 1; simpl; [easy|]. intros ? apart. constructor; [|eauto].
  intros [?|?]%in_app_or; eauto.
Qed.

(* The standard library's name for this differs between versions. *)
Lemma joined_length {A} (first second : list A) :
  length (first ++ second) = (length first + length second)%nat.
Proof. induction first; simpl; auto. Qed.

Lemma has_both scale p x y w h x1 y1 w1 h1 x2 y2 w2 h2 n1 n2 :
  has scale p x1 y1 w1 h1 n1 -> has scale p x2 y2 w2 h2 n2 ->
  (forall cx cy, inside x1 y1 w1 h1 cx cy -> inside x y w h cx cy /\ ~ inside x2 y2 w2 h2 cx cy) ->
  (forall cx cy, inside x2 y2 w2 h2 cx cy -> inside x y w h cx cy) ->
  has scale p x y w h (n1 + n2).
Proof.
  intros (first & ? & ? & in1) (second & ? & ? & in2) apart within.
  exists (first ++ second). split; [|split].
  - apply no_duplicates; auto. intros [cx cy] [_ [_ ?]%apart]%in1 [_ ?]%in2. auto.
  - rewrite joined_length. lia.
  - intros cx cy [[? [? _]%apart]%in1|[? ?]%in2]%in_app_or; auto.
Qed.

Fixpoint sum {A} (weight : A -> Z) (items : list A) : Z :=
  match items with
  | [] => 0
  | item :: rest => weight item + sum weight rest
  end.

(* Over the first m by m items. *)
Definition total {A} (weight : A -> Z) (m : nat) (g : grid A) : Z :=
  sum (fun row => sum weight (firstn m row)) (firstn m g).

Lemma has_total {A} scale p side (weight : A -> Z) m g x y : 0 <= side ->
  across (fun x y item => has scale p x y side side (weight item)) side x y g ->
  has scale p x y (Z.of_nat m * side) (Z.of_nat m * side) (total weight m g).
Proof.
  intros positive.
  assert (rows : forall y n row x,
    along (fun x item => has scale p x y side side (weight item)) side x row ->
    has scale p x y (Z.of_nat n * side) side (sum weight (firstn n row))).
  { induction n; intros [|item row] x'; try (intros; now apply has_none). intros [here rest].
    eapply has_both; [exact here|apply IHn, rest|..]; unfold inside; nia. }
  unfold total. generalize m at 2 4. intros n. revert g y.
  induction n; intros [|row g] y; try (intros; now apply has_none). intros [here rest].
  eapply has_both; [apply rows with (n := m), here|apply IHn, rest|..]; unfold inside; nia.
Qed.

Lemma sum_linear {A} (u v w : A -> Z) a b items :
  (forall item, a * u item + b * v item <= w item) ->
  a * sum u items + b * sum v items <= sum w items.
Proof. intros each. induction items as [|item]; simpl; [|specialize (each item)]; lia. Qed.

Lemma total_linear {A} (u v w : A -> Z) a b m g :
  (forall item, a * u item + b * v item <= w item) ->
  a * total u m g + b * total v m g <= total w m g.
Proof. intros each. apply sum_linear. intros. now apply sum_linear. Qed.
