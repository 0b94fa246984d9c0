(* The *seed* is the label whose tile holds the whole start. A layer keeps it if its image is the seed
   in the corner of empty space. *)
From Hashlife Require Import Life Tables Grids Counting Stages.

Notation seed := (xI xH) (only parsing).

Definition keeps_seed (up : layer) : bool :=
  let others := pred (factor up) in
  equal_grids (image up seed) ((seed :: repeat empty others) :: repeat (repeat empty (factor up)) others).

Definition is_alone (s : stage) (p : pattern) (x y : Z) : Prop :=
  shows s p x y seed /\ forall cx cy, p cx cy = true -> inside x y (side s) (side s) cx cy.

Lemma empty_elsewhere r s p x y x' y' : sound r s -> is_alone s p x y ->
  x + side s <= x' \/ x' + side s <= x \/ y + side s <= y' \/ y' + side s <= y ->
  shows s p x' y' empty.
Proof.
  intros good [_ within] apart. apply (empty_sound r); [easy|]. intros cx cy [? ?].
  destruct (p cx cy) eqn:alive; [|easy]. apply within in alive. unfold inside in alive. lia.
Qed.

Lemma tower_alone r p x y layers : forall s,
  sound r s -> check_tower (result s) layers = true -> forallb keeps_seed layers = true ->
  is_alone s p x y -> is_alone (tower s layers) p x y.
Proof.
  induction layers as [|up layers IH]; [easy|].
  intros s good [checked ?]%andb_true_iff [kept%equal_grids_sound ?]%andb_true_iff alone.
  pose proof (side_positive r s good). apply IH; [now apply lift_sound|easy|easy|]. split.
  - cbn [shows lift]. rewrite kept. split; [split; [apply alone|]|];
      repeat (apply along_repeat; [lia|intros]); eapply empty_elsewhere; eauto; lia.
  - intros cx cy [? ?]%(proj2 alone). rewrite lift_side. unfold inside.
    unfold check_layer in checked. rewrite !andb_true_iff, Nat.ltb_lt in checked. nia.
Qed.

Definition first_grid : grid label := [[empty; empty; empty]; [empty; seed; empty]; [empty; empty; empty]].

Lemma first_grid_shown r s p x y : sound r s -> is_alone s p x y ->
  across (shows s p) (side s) (x - side s) (y - side s) first_grid.
Proof.
  intros good alone. pose proof (side_positive r s good).
  cbn [across along first_grid]. rewrite !Z.sub_add.
  repeat split; try apply alone; eapply empty_elsewhere; eauto; lia.
Qed.

Definition check_seed (s : stage) (cells : list (Z * Z)) (x y : Z) : bool :=
  fits s cells x y seed && forallb (fun cell => (1 <=? length (near x y (side s) [cell]))%nat) cells.

Lemma seed_alone r s cells x y :
  sound r s -> check_seed s cells x y = true -> is_alone s (pattern_of cells) x y.
Proof.
  intros good [? within]%andb_true_iff. split; [now apply (fits_sound r) with (cells := cells)|].
  intros cx cy ([a b] & listed & [<-%Z.eqb_eq <-%Z.eqb_eq]%andb_true_iff)%existsb_exists.
  rewrite forallb_forall in within. apply within in listed. unfold near in listed.
  cbn [filter fst snd] in *. destruct (_ && (b <? _)) eqn:is_near in listed; [|easy].
  rewrite !andb_true_iff, !Z.leb_le, !Z.ltb_lt in is_near. unfold inside. lia.
Qed.

Fixpoint product (layers : list layer) : Z :=
  match layers with
  | [] => 1
  | up :: rest => Z.of_nat (factor up) * product rest
  end.

Lemma tower_half layers : forall s, half (tower s layers) = product layers * half s.
Proof.
  unfold tower. induction layers; intros; cbn [fold_left product]; [|rewrite IHlayers; cbn [half lift]]; ring.
Qed.
