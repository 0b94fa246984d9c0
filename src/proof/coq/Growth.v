(* The checker of a flat certificate, and its soundness.

   The layers of a *cycle* lead from the certificate's labels to the same labels with the same
   blocks. So they can be stacked any number of times, and the start is the seed at every scale. A
   block's image, after as many steps as a *digit* says, has m by m blocks whose north-west tiles do
   not overlap. If their weights add up to more than the block's own, the population must grow. *)
Require Import Bool Lia List ZArith.
From Hashlife Require Import Life Tables Grids Counting Stages Seeds.
Import ListNotations.
Open Scope Z_scope.

Record certificate := {
  tile_layers : list layer;
  label_tiles : table (grid label); (* each 1 by 1 *)
  label_blocks : table label;
  inner_layers : list layer; (* of the cycle; its last follows *)
  last_factor : nat;
  last_images : table (grid label);
  (* By block. After n cycles, a block is worth rate^n times the first, plus n times the second. *)
  weights : table (Z * Z)
}.

Record claim := {
  corner_x : Z; corner_y : Z; (* of the seed *)
  (* A digit for each layer of the cycle: for its highest turn, and for all others. *)
  first_digits : list nat; later_digits : list nat;
  scale : Z; (* so much weight is a cell *)
  (* By generation horizon * base^n there have been at least amount * rate^n / scale cells. *)
  horizon : Z; base : Z; amount : Z; rate : Z
}.

Definition all_tile_layers (c : certificate) : list layer :=
  tile_layers c ++ [{| factor := 1; images := label_tiles c; blocks := label_blocks c |}].

Definition cycle (c : certificate) : list layer :=
  inner_layers c ++ [{| factor := last_factor c; images := last_images c; blocks := label_blocks c |}].

(* ---- Weights ---- *)

Definition weighing := label -> label -> label -> label -> Z.

(* Each block has that many cells after time t, in its north-west tile moved by t. *)
Definition counts (r : rule) (unit : Z) (s : stage) (t : Z) (w : weighing) : Prop :=
  0 <= t /\ forall p x y a b c d,
    shows s p x y a -> shows s p (x + side s) y b ->
    shows s p x (y + side s) c -> shows s p (x + side s) (y + side s) d ->
    has unit (after r t p) (x + t) (y + t) (side s) (side s) (w a b c d).

(* Empty blocks are left out, to save time. *)
Definition weigh (w : weighing) (m : nat) (g : grid label) : Z :=
  total (fun '(a, b, c, d) => match a, b, c, d with empty, empty, empty, empty => 0 | _, _, _, _ => w a b c d end)
    m (sweep (fun a b c d => (a, b, c, d)) g).

Lemma weigh_sound r unit s t w m p x y g : sound r s -> counts r unit s t w ->
  across (shows s p) (side s) x y g ->
  has unit (after r t p) (x + t) (y + t) (Z.of_nat m * side s) (Z.of_nat m * side s) (weigh w m g).
Proof.
  intros ?%side_positive [_ counted] shown. apply has_total; [lia|].
  eapply across_move; [intros ? ? ? moved; exact moved|]. eapply across_sweep; [|exact shown].
  intros x' y' a b c d ? ? ? ?. destruct a, b, c, d; auto. now apply has_none.
Qed.

Definition covers (p q : Z) (u v w : weighing) : Prop :=
  forall a b c d, p * u a b c d + q * v a b c d <= w a b c d.

Lemma weigh_linear p q u v w m g : covers p q u v w ->
  p * weigh u m g + q * weigh v m g <= weigh w m g.
Proof. intros each. apply total_linear. intros [[[a b] c] d]. destruct a, b, c, d; auto. lia. Qed.

(* The weights at the top of a tower, from those below it. *)
Fixpoint raise (below : results) (layers : list layer) (digits : list nat) (w : weighing) : weighing :=
  match layers with
  | [] => w
  | up :: rest => raise (look_up (blocks up)) rest (tl digits)
      (fun a b c d => weigh w (factor up) (run below (hd O digits) (joined up a b c d)))
  end.

Fixpoint value (layers : list layer) (digits : list nat) : Z :=
  match layers with
  | [] => 0
  | up :: rest => Z.of_nat (hd O digits) + Z.of_nat (factor up) * value rest (tl digits)
  end.

Lemma value_positive layers : forall digits, 0 <= value layers digits.
Proof. induction layers; intros; cbn [value]; [|specialize (IHlayers (tl digits))]; nia. Qed.

Lemma raise_linear p q layers : forall below digits u v w, covers p q u v w ->
  covers p q (raise below layers digits u) (raise below layers digits v) (raise below layers digits w).
Proof. induction layers; [easy|]. intros. apply IHlayers. intros ? ? ? ?. now apply weigh_linear. Qed.

Lemma raise_sound r unit layers : forall s digits t w,
  sound r s -> check_tower (result s) layers = true -> counts r unit s t w ->
  counts r unit (tower s layers) (value layers digits * half s + t) (raise (result s) layers digits w).
Proof.
  induction layers as [|up layers IH]; [easy|].
  intros s digits t w good [checked ?]%andb_true_iff counted.
  pose proof (half_positive r s good). pose proof (proj1 counted).
  set (delay := Z.of_nat (hd O digits) * half s).
  replace (_ + t) with (value layers (tl digits) * half (lift s up) + (delay + t))
    by (unfold delay; cbn [value half lift]; ring).
  apply (IH (lift s up)); [now apply lift_sound|easy|]. split; [lia|]. intros p x y a b c d ? ? ? ?.
  rewrite lift_side, !Z.add_assoc, <- after_after by lia.
  apply weigh_sound; [easy|easy|]. apply run_sound; [easy|]. now apply joined_sound.
Qed.

(* ---- The checker ---- *)

Definition weights_by (c : certificate) (pick : Z * Z -> Z) : weighing := fun nw ne sw se =>
  match find (weights c) [nw; ne; sw; se] with Some both => pick both | None => 0 end.

Definition raised (c : certificate) (digits : list nat) (w : weighing) : weighing :=
  raise (look_up (label_blocks c)) (cycle c) digits w.

Definition check_weight (c : certificate) (k : claim) (s : stage) (block : list label) (both : Z * Z) :=
  match block with
  | [nw; ne; sw; se] =>
      (fst both <=? scale k * population s nw) && (0 <=? snd both) &&
      (rate k * fst both + snd both <=? raised c (later_digits k) (weights_by c fst) nw ne sw se) &&
      (snd both <=? raised c (later_digits k) (weights_by c snd) nw ne sw se)
  | _ => false
  end.

Definition first_weight (c : certificate) (k : claim) (pick : Z * Z -> Z) : Z :=
  weigh (raised c (first_digits k) (weights_by c pick)) 2 first_grid.

Definition check (r : rule) (cells : list (Z * Z)) (c : certificate) (k : claim) : bool :=
  let s := tower (cell_stage r) (all_tile_layers c) in
  let gain := first_weight c k snd in
  check_tower (cell_result r) (all_tile_layers c) &&
  check_tower (look_up (label_blocks c)) (cycle c) &&
  forallb keeps_seed (cycle c) &&
  check_seed s cells (corner_x k) (corner_y k) &&
  all_entries (check_weight c k s) (weights c) &&
  ((0 <? scale k) && (0 <? rate k) && (1 <? base k) && (base k =? product (cycle c)) &&
   ((value (cycle c) (first_digits k) + value (cycle c) (later_digits k)) * half s <=? horizon k) &&
   (0 <=? amount k) && (amount k <=? first_weight c k fst) &&
   (0 <=? gain) && (0 <? (rate k - 1) * amount k + gain)).

Section Soundness.
  Variables (r : rule) (cells : list (Z * Z)) (c : certificate) (k : claim).
  Hypothesis accepted : check r cells c k = true.

  Let start := pattern_of cells.
  Let lowest := tower (cell_stage r) (all_tile_layers c).
  Let worth (n : nat) : weighing := fun nw ne sw se =>
    rate k ^ Z.of_nat n * weights_by c fst nw ne sw se + Z.of_nat n * weights_by c snd nw ne sw se.

  Ltac take_apart :=
    pose proof accepted as conditions; unfold check in conditions; fold lowest in conditions;
    rewrite !andb_true_iff, !Z.ltb_lt, !Z.leb_le, Z.eqb_eq in conditions;
    destruct conditions as [[[[[tiles_hold cycle_holds] kept] fitting] weights_hold] numbers].

  Lemma start_alone : sound r lowest /\ is_alone lowest start (corner_x k) (corner_y k).
  Proof.
    take_apart. assert (good : sound r lowest) by (apply tower_sound; [apply cell_stage_sound|easy]).
    split; [easy|]. now apply (seed_alone r).
  Qed.

  Lemma worth_first : counts r (scale k) lowest 0 (worth 0).
  Proof.
    take_apart. split; [easy|]. intros p x y nw ne sw se shown _ _ _. rewrite !Z.add_0_r.
    unfold worth, weights_by. change (Z.of_nat 0) with 0. rewrite Z.pow_0_r.
    destruct (find _ _) eqn:found; [|now apply has_none].
    apply (find_all _ _ _ _ weights_hold) in found. unfold check_weight in found.
    rewrite !andb_true_iff, !Z.leb_le in found.
    apply has_fewer with (n := scale k * population lowest nw); [|lia].
    apply has_scaled; [lia|]. apply (population_sound r); [apply start_alone|easy].
  Qed.

  Lemma worth_next s t n :
    counts r (scale k) s t (raised c (later_digits k) (worth n)) -> counts r (scale k) s t (worth (S n)).
  Proof.
    take_apart. intros [? counted]. split; [easy|]. intros p x y nw ne sw se ? ? ? ?.
    assert (linear : covers (rate k ^ Z.of_nat n) (Z.of_nat n)
      (raised c (later_digits k) (weights_by c fst)) (raised c (later_digits k) (weights_by c snd))
      (raised c (later_digits k) (worth n))) by (apply raise_linear; intros ? ? ? ?; apply Z.le_refl).
    specialize (linear nw ne sw se). unfold worth at 1, weights_by at 1 2.
    destruct (find _ _) eqn:found; [|apply has_none; lia].
    apply (find_all _ _ _ _ weights_hold) in found. unfold check_weight in found.
    rewrite !andb_true_iff, !Z.leb_le in found. destruct found as [[[_ gaining] first] second].
    eapply has_fewer; [now apply (counted p x y nw ne sw se)|].
    rewrite Nat2Z.inj_succ, Z.pow_succ_r by lia.
    assert (power : 0 < rate k ^ Z.of_nat n) by (apply Z.pow_pos_nonneg; lia).
    clear - linear first second power gaining. nia.
  Qed.

  Lemma every_scale n : exists s t,
    sound r s /\ result s = look_up (label_blocks c) /\ is_alone s start (corner_x k) (corner_y k) /\
    half s = base k ^ Z.of_nat n * half lowest /\
    t <= value (cycle c) (later_digits k) * half s /\ counts r (scale k) s t (worth n).
  Proof.
    take_apart. pose proof (value_positive (cycle c) (later_digits k)) as later.
    induction n as [|n (s & t & good & same & alone & size & early & counted)].
    - destruct start_alone as [good alone]. pose proof (half_positive _ _ good).
      exists lowest, 0. repeat apply conj; try easy; try apply alone; try apply worth_first.
      + unfold lowest, tower, all_tile_layers. now rewrite fold_left_app.
      + change (Z.of_nat 0) with 0. now rewrite Z.pow_0_r, Z.mul_1_l.
      + now apply Z.mul_nonneg_nonneg, Z.lt_le_incl.
    - pose proof (half_positive _ _ good) as positive. rewrite <- same in cycle_holds.
      exists (tower s (cycle c)), (value (cycle c) (later_digits k) * half s + t).
      assert (larger : half (tower s (cycle c)) = base k * half s) by (rewrite tower_half; f_equal; lia).
      split; [now apply tower_sound|]. split; [unfold tower, cycle; now rewrite fold_left_app|].
      split; [now apply (tower_alone r)|]. rewrite larger. split; [|split].
      + rewrite size, Nat2Z.inj_succ, Z.pow_succ_r by lia. ring.
      + assert (large : 1 < base k) by lia. clear - early large later positive.
        pose proof (Z.mul_nonneg_nonneg _ _ later (Z.lt_le_incl _ _ positive)). nia.
      + apply worth_next. unfold raised. rewrite <- same. now apply raise_sound.
  Qed.

  Lemma enough_cells n : exists t live,
    Z.of_nat t <= horizon k * base k ^ Z.of_nat n /\ NoDup live /\
    amount k * rate k ^ Z.of_nat n + Z.of_nat n * first_weight c k snd
      <= scale k * Z.of_nat (length live) /\
    forall x y, In (x, y) live -> generation r t start x y = true.
  Proof.
    take_apart. destruct (every_scale n) as (s & t & good & same & alone & size & early & counted).
    rewrite <- same in cycle_holds.
    apply (raise_sound r _ (cycle c) s (first_digits k)) in counted; [|easy..].
    assert (top : sound r (tower s (cycle c))) by now apply tower_sound.
    edestruct (weigh_sound r _ _ _ _ 2 start _ _ _ top counted
      (first_grid_shown r _ _ _ _ top (tower_alone r _ _ _ _ s good cycle_holds kept alone)))
      as (live & distinct & many & alive).
    exists (Z.to_nat (value (cycle c) (first_digits k) * half s + t)), live.
    split; [|split; [easy|split; [|apply alive]]].
    - rewrite Z2Nat.id by apply counted.
      assert (power : 0 < base k ^ Z.of_nat n) by (apply Z.pow_pos_nonneg; lia).
      assert (within_horizon : (value (cycle c) (first_digits k) + value (cycle c) (later_digits k))
                               * half lowest <= horizon k) by apply numbers.
      rewrite size in *. clear - early power within_horizon. nia.
    - rewrite same in many.
      assert (linear : rate k ^ Z.of_nat n * first_weight c k fst + Z.of_nat n * first_weight c k snd
                       <= weigh (raised c (first_digits k) (worth n)) 2 first_grid)
        by (apply weigh_linear, raise_linear; intros ? ? ? ?; apply Z.le_refl).
      assert (power : 0 < rate k ^ Z.of_nat n) by (apply Z.pow_pos_nonneg; lia).
      assert (modest : amount k <= first_weight c k fst) by apply numbers.
      unfold raised in linear. clear - many linear power modest. nia.
  Qed.

  Theorem check_unbounded : forall n, exists t, at_least n (generation r t (pattern_of cells)).
  Proof.
    take_apart. intros n. set (turns := Z.to_nat (scale k * n)).
    destruct (enough_cells turns) as (t & live & _ & ? & many & ?).
    exists t, live. split; [easy|]. split; [|easy].
    assert (bernoulli : forall m, 1 + Z.of_nat m * (rate k - 1) <= rate k ^ Z.of_nat m).
    { assert (positive : 0 < rate k) by lia. clear - positive.
      induction m; [easy|]. rewrite Nat2Z.inj_succ, Z.pow_succ_r by lia.
      pose proof (Z.square_nonneg (rate k - 1)). nia. }
    specialize (bernoulli turns).
    assert (facts : 0 < scale k /\ 0 <= amount k /\ 0 < (rate k - 1) * amount k + first_weight c k snd) by lia.
    assert (enough : Z.of_nat turns <= scale k * Z.of_nat (length live))
      by (clear - many bernoulli facts; nia).
    unfold turns in enough. clear - enough facts. nia.
  Qed.

  Theorem check_rate : scale k = 1 -> forall n : nat, exists t,
    Z.of_nat t <= horizon k * base k ^ Z.of_nat n /\
    at_least (amount k * rate k ^ Z.of_nat n) (generation r t (pattern_of cells)).
  Proof.
    take_apart. intros whole n. destruct (enough_cells n) as (t & live & ? & ? & many & ?).
    exists t. split; [easy|]. exists live. split; [easy|]. split; [|easy].
    assert (gain : 0 <= first_weight c k snd) by lia. rewrite whole in many. clear - many gain. nia.
  Qed.
End Soundness.
