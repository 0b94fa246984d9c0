(* An *inventory* says how many quarters of each kind there are at some step. It tells the population
   at every time within that step, and each digit of the time leads to an inventory one level down. *)
From Hashlife Require Import Life Tables Grids Counting Stages Seeds Quarters.

(* ---- Nothing outruns light ---- *)

Definition is_quiet (r : rule) : bool := negb (lives r false []).

Lemma has_ancestor r p x y t : is_quiet r = true -> 0 <= t -> after r t p x y = true ->
  exists x' y', p x' y' = true /\ Z.abs (x' - x) <= t /\ Z.abs (y' - y) <= t.
Proof.
  intros quiet positive. destruct (Z_of_nat_complete t positive) as [n ->]. clear positive.
  unfold after. rewrite Nat2Z.id. revert x y. induction n as [|n IH]; intros x y; [exists x, y; split; [easy|lia]|].
  cbn [generation]. unfold next.
  repeat match goal with |- context [generation r n p ?a ?b] =>
    destruct (generation r n p a b) eqn:alive;
    [intros _; apply IH in alive as (x' & y' & ? & ? & ?); exists x', y'; split; [easy|lia]|clear alive]
  end.
  intros born. unfold is_quiet in quiet. change (lives r false [] = true) in born. now rewrite born in quiet.
Qed.

(* ---- Inventories ---- *)

Definition inventory := list (label * Z).

Definition worth (weight : label -> Z) : inventory -> Z := sum (fun '(kind, n) => n * weight kind).

Definition alike (first second : inventory) : Prop := forall weight, worth weight first = worth weight second.

Definition times (n : Z) (items : inventory) : inventory :=
  if n =? 0 then [] else map (fun '(kind, own) => (kind, n * own)) items.

Lemma worth_joined weight first second : worth weight (first ++ second) = worth weight first + worth weight second.
Proof. apply sum_joined. Qed.

Lemma worth_times weight n items : worth weight (times n items) = n * worth weight items.
Proof.
  unfold times, worth. destruct (Z.eqb_spec n 0) as [->|_]; [easy|].
  induction items as [|[] items IH]; cbn [map sum]; [|rewrite IH]; ring.
Qed.

(* Counts by the bits of their kinds, for adding up. *)
Inductive tally := Bare | Branch (zero : tally) (n : Z) (one : tally).

Fixpoint add_to (t : tally) (kind : label) (more : Z) : tally :=
  let '(zero, n, one) := match t with Bare => (Bare, 0, Bare) | Branch zero n one => (zero, n, one) end in
  match kind with
  | xH => Branch zero (n + more) one
  | xO rest => Branch (add_to zero rest more) n one
  | xI rest => Branch zero n (add_to one rest more)
  end.

Fixpoint listed (t : tally) (name : label -> label) (rest : inventory) : inventory :=
  match t with
  | Bare => rest
  | Branch zero n one =>
      let rest := listed zero (fun k => name (xO k)) (listed one (fun k => name (xI k)) rest) in
      match n with 0 => rest | _ => (name xH, n) :: rest end
  end.

(* Each kind once, and none with a count of 0. *)
Definition tidy (items : inventory) : inventory :=
  listed (fold_left (fun t '(kind, n) => add_to t kind n) items Bare) (fun k => k) [].

Lemma tidy_alike items : alike (tidy items) items.
Proof.
  intros weight.
  set (value := fix value t (w : label -> Z) := match t with
    | Bare => 0
    | Branch zero n one => n * w xH + value zero (fun k => w (xO k)) + value one (fun k => w (xI k)) end).
  assert (listing : forall t name rest, worth weight (listed t name rest) = value t (fun k => weight (name k)) + worth weight rest).
  { unfold worth. induction t as [|zero IH0 n one IH1]; [easy|]. intros. cbn [listed value].
    destruct n; cbn [sum]; rewrite IH0, IH1; ring. }
  assert (adding : forall kind n t w, value (add_to t kind n) w = value t w + n * w kind).
  { induction kind as [kind IH|kind IH|]; intros n [|] w; cbn [add_to value]; rewrite ?IH; cbn [value]; ring. }
  unfold tidy. rewrite listing. rewrite <- (Z.add_0_l (worth weight items)).
  change 0 with (value Bare (fun k => weight k)). generalize Bare. unfold worth.
  induction items as [|[] items IH]; intros t; cbn [fold_left sum]; [ring|]. cbn [sum] in IH. rewrite IH, adding. ring.
Qed.

Definition are_alike (first second : inventory) : bool :=
  match tidy (times (-1) second ++ first) with [] => true | _ => false end.

Lemma are_alike_sound first second : are_alike first second = true -> alike first second.
Proof.
  unfold are_alike. intros same weight. pose proof (tidy_alike (times (-1) second ++ first) weight) as none.
  destruct (tidy _); [|easy]. rewrite worth_joined, worth_times in none. change (worth weight []) with 0 in none. lia.
Qed.

Definition descend (up : level) (digit : Z) : inventory -> inventory :=
  flat_map (fun '(kind, n) => map (fun child => (child, n)) (row_of up digit kind)).

Lemma worth_each weight n row : worth weight (map (fun kind => (kind, n)) row) = n * sum weight row.
Proof. unfold worth. induction row as [|? ? IH]; cbn [map sum]; [|rewrite IH]; ring. Qed.

Lemma worth_descend weight up digit items :
  worth weight (descend up digit items) = worth (fun kind => sum weight (row_of up digit kind)) items.
Proof.
  induction items as [|[] items IH]; [easy|]. cbn [descend flat_map]. rewrite worth_joined, worth_each.
  fold (descend up digit). now rewrite IH.
Qed.

Definition size (up : layer) : Z := Z.of_nat (factor up).

(* Down through all levels, by the digits of n. *)
Fixpoint follow (levels : list level) (n : Z) (items : inventory) : inventory :=
  match levels with
  | [] => items
  | up :: rest => tidy (descend up (n mod size up) (follow rest (n / size up) items))
  end.

Definition span (levels : list level) : Z := product (layers levels).

Lemma span_cons up levels : span (up :: levels) = size up * span levels.
Proof. easy. Qed.

Lemma span_natural levels : 0 <= span levels.
Proof. induction levels; [easy|]. rewrite span_cons. unfold size. nia. Qed.

Lemma digits_of up levels n : 0 <= n < span (up :: levels) ->
  0 <= n mod size up < size up /\ 0 <= n / size up < span levels /\ n = size up * (n / size up) + n mod size up.
Proof.
  rewrite span_cons. intros range. pose proof (span_natural levels). assert (0 < size up) by nia.
  split; [now apply Z.mod_pos_bound|]. split; [split; [apply Z.div_pos|apply Z.div_lt_upper_bound]|apply Z.div_mod]; lia.
Qed.

Lemma stack_half s levels : half (stack s levels) = span levels * half s.
Proof. rewrite stack_stage. apply tower_half. Qed.

Section Telling.
  Variables (r : rule) (start : pattern).

  Definition tells (s : counted_stage) (step : Z) (items : inventory) : Prop :=
    forall t, 0 <= t < half s -> exactly (worth (cells_in s t) items) (after r (step * half s + t) start).

  Lemma tells_alike s step first second : alike first second -> tells s step first -> tells s step second.
  Proof. intros same told t. rewrite <- same. apply told. Qed.

  Lemma tells_follow levels : forall s step n items, 0 <= n < span levels ->
    tells (stack s levels) step items -> tells s (step * span levels + n) (follow levels n items).
  Proof.
    induction levels as [|up levels IH]; intros s step n items range told.
    - change (span []) with 1 in *. now replace (step * 1 + n) with step by lia.
    - apply digits_of in range as (digit & rest & parts). apply (IH (climb s up) _ _ _ rest) in told.
      intros t early. cbn [follow]. rewrite tidy_alike, worth_descend, span_cons.
      specialize (told (n mod size up * half s + t)). cbn [climb stage_of half lift cells_in] in told.
      rewrite Z.div_add_l, (Z.add_comm _ t), Z.mod_add, (Z.div_small t), (Z.mod_small t), Z.add_0_r in told by lia.
      fold (size up) in told. clear IH rest. generalize dependent (n / size up). generalize dependent (n mod size up).
      intros d digit q -> told.
      replace (_ + t) with ((step * span levels + q) * (size up * half s) + (t + d * half s)) by ring. apply told. nia.
  Qed.

  Definition first_kinds (named : naming) : list label := gather 4 0 0 (kinds_after named first_grid).
  Definition first_inventory (named : naming) : inventory := map (fun kind => (kind, 1)) (first_kinds named).

  Lemma tells_first s x y : is_quiet r = true -> exact r s -> is_alone s start x y ->
    all_known (first_kinds (kinds s)) = true -> tells s 0 (first_inventory (kinds s)).
  Proof.
    intros quiet good alone known t early. pose proof (exact_sound _ _ good) as lower.
    pose proof (kinds_after_sound r _ _ _ _ _ _ good early (first_grid_shown r _ _ _ _ lower alone)) as shown.
    destruct (gather_sound _ _ _ _ _ _ _ _ _ (half_positive _ _ lower) (exact_empty r s good _) shown known)
      as (cells & ? & ? & within).
    unfold first_inventory. rewrite worth_each, Z.mul_1_l. exists cells. split; [easy|]. split; [easy|].
    intros cx cy. rewrite within. change (0 * half s + t) with t. split; [easy|]. intros alive. split; [easy|].
    apply has_ancestor in alive as (x' & y' & near%alone & ? & ?); [|easy..]. unfold inside, side in *. lia.
  Qed.

  Lemma tells_cells t items : tells (counted_cells r) t items -> exactly (worth is_live_kind items) (after r t start).
  Proof. intros told. specialize (told 0). cbn in told. rewrite Z.mul_1_r, Z.add_0_r in told. now apply told. Qed.
End Telling.

(* ---- A tower whose top tile holds the start ---- *)

Definition top_kinds (levels : list level) : naming := fold_left (fun _ up => kinds_in (names up)) levels cell_kinds.

Lemma stack_kinds r levels : kinds (stack (counted_cells r) levels) = top_kinds levels.
Proof. destruct levels using rev_ind; [easy|]. unfold stack, top_kinds. now rewrite !fold_left_app. Qed.

Definition check_start (r : rule) (cells : list (Z * Z)) (x y : Z) (levels : list level) : bool :=
  is_quiet r && check_tower (cell_result r) (layers levels) && check_counters (cell_result r) cell_kinds levels &&
  check_seed (tower (cell_stage r) (layers levels)) cells x y && all_known (first_kinds (top_kinds levels)).

Lemma start_sound r cells x y levels : check_start r cells x y levels = true ->
  let s := stack (counted_cells r) levels in
  is_quiet r = true /\ exact r s /\ is_alone s (pattern_of cells) x y /\ all_known (first_kinds (top_kinds levels)) = true.
Proof.
  unfold check_start. rewrite !andb_true_iff. intros [[[[? ?] ?] seeded] ?].
  assert (good : exact r (stack (counted_cells r) levels)) by now apply stack_exact; [apply counted_cells_exact|..].
  repeat (split; [easy|]). split; [|easy]. apply (seed_alone r); [apply good|]. now rewrite stack_stage.
Qed.

Definition has_population (levels : list level) (t n : Z) : bool :=
  (0 <=? t) && (t <? span levels) && (worth is_live_kind (follow levels t (first_inventory (top_kinds levels))) =? n).

Theorem population_sound_at r cells x y levels t n :
  check_start r cells x y levels = true -> has_population levels t n = true ->
  exactly n (after r t (pattern_of cells)).
Proof.
  intros (quiet & good & alone & known)%start_sound.
  intros [[?%Z.leb_le ?%Z.ltb_lt]%andb_true_iff <-%Z.eqb_eq]%andb_true_iff.
  apply tells_cells, (tells_follow r _ levels _ 0); [easy|]. rewrite <- (stack_kinds r) in *. eapply tells_first; eauto.
Qed.
