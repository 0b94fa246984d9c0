(* Exact counting. The centre of a block has four *quarters*, which stand still. Each has a *kind*,
   which decides its population at every time of the block's span. A *counter* names the kinds of a
   layer's blocks, and lists the kinds below that make up each one after each number of steps. *)
From Hashlife Require Import Life Tables Grids Counting Stages Seeds.

(* ---- Rectangles ---- *)

Definition encloses (p : pattern) (x y width height n : Z) : Prop :=
  exists cells, NoDup cells /\ n = Z.of_nat (length cells) /\
    forall cx cy, In (cx, cy) cells <-> p cx cy = true /\ inside x y width height cx cy.

Lemma encloses_none p x y width height : width <= 0 \/ height <= 0 -> encloses p x y width height 0.
Proof. exists []. split; [constructor|]. split; [easy|]. unfold inside. simpl. lia. Qed.

Lemma encloses_cell p x y : encloses p x y 1 1 (Z.b2z (p x y)).
Proof.
  assert (only : forall cx cy, inside x y 1 1 cx cy <-> (x, y) = (cx, cy)).
  { unfold inside. split; [intros; f_equal|intros [=]]; lia. }
  exists (if p x y then [(x, y)] else []).
  destruct (p x y) eqn:alive; (split; [now repeat constructor|]); (split; [easy|]);
    intros cx cy; rewrite only; simpl; intuition congruence.
Qed.

Lemma encloses_both p x y w h x1 y1 w1 h1 x2 y2 w2 h2 n1 n2 :
  encloses p x1 y1 w1 h1 n1 -> encloses p x2 y2 w2 h2 n2 ->
  (forall cx cy, (inside x y w h cx cy <-> inside x1 y1 w1 h1 cx cy \/ inside x2 y2 w2 h2 cx cy) /\
                 ~ (inside x1 y1 w1 h1 cx cy /\ inside x2 y2 w2 h2 cx cy)) ->
  encloses p x y w h (n1 + n2).
Proof.
  intros (first & ? & ? & in1) (second & ? & ? & in2) parts. exists (first ++ second). split; [|split].
  - apply no_duplicates; auto. intros [cx cy] ?%in1 ?%in2. now apply (parts cx cy).
  - rewrite joined_length. lia.
  - intros cx cy. rewrite in_app_iff, in1, in2, (proj1 (parts cx cy)). tauto.
Qed.

Lemma sum_joined {A} (weight : A -> Z) first second :
  sum weight (first ++ second) = sum weight first + sum weight second.
Proof. induction first; simpl; lia. Qed.

Lemma sum_equal {A} (u v : A -> Z) items : (forall item, u item = v item) -> sum u items = sum v items.
Proof. induction items; simpl; intros same; [|rewrite same, IHitems]; easy. Qed.

(* Kinds are labels too: the empty one never has a live cell, and the unknown one tells nothing. *)
Definition is_counted (p : pattern) (size : Z) (weight : label -> Z) (x y : Z) (kind : label) : Prop :=
  kind = unknown \/ encloses p x y size size (weight kind).

Definition all_known (kinds : list label) : bool := forallb (fun kind => negb (kind =? unknown)%positive) kinds.

Lemma encloses_row p size weight y row : 0 < size -> forall x,
  along (fun x => is_counted p size weight x y) size x row -> all_known row = true ->
  encloses p x y (Z.of_nat (length row) * size) size (sum weight row).
Proof.
  intros positive. induction row as [|kind row IH]; intros x; [intros; apply encloses_none; simpl; lia|].
  intros [[->|here] rest]; [easy|]. intros [_ ?]%andb_true_iff.
  eapply encloses_both; [exact here|now apply IH; [exact rest|]|]. cbn [length].
  rewrite Nat2Z.inj_succ, Z.mul_succ_l. assert (0 <= Z.of_nat (length row) * size) by nia.
  unfold inside. lia.
Qed.

Lemma encloses_grid p size weight m x y g : 0 < size -> is_square m g = true ->
  across (is_counted p size weight) size x y g -> all_known (concat g) = true ->
  encloses p x y (Z.of_nat m * size) (Z.of_nat m * size) (sum weight (concat g)).
Proof.
  intros positive [height%Nat.eqb_eq widths]%andb_true_iff. rewrite <- height at 2. clear height.
  revert y widths. induction g as [|row g IH]; intros y; [intros; apply encloses_none; simpl; lia|].
  intros [<-%Nat.eqb_eq ?]%andb_true_iff [here rest]. unfold all_known. cbn [concat length].
  rewrite forallb_app, sum_joined. intros [? ?]%andb_true_iff.
  eapply encloses_both; [now apply encloses_row with (size := size); [|exact here|]|now apply IH; [|exact rest|]|].
  rewrite Nat2Z.inj_succ, Z.mul_succ_l. assert (0 <= Z.of_nat (length g) * size) by nia.
  unfold inside. lia.
Qed.

(* ---- Grids of quarters ---- *)

Record four (A : Type) := Four { north_west : A; north_east : A; south_west : A; south_east : A }.
Arguments Four {A}.
Arguments north_west {A}.
Arguments north_east {A}.
Arguments south_west {A}.
Arguments south_east {A}.

Definition all_four {A} (P : Z -> Z -> A -> Prop) (size x y : Z) (own : four A) : Prop :=
  P x y (north_west own) /\ P (x + size) y (north_east own) /\
  P x (y + size) (south_west own) /\ P (x + size) (y + size) (south_east own).

Fixpoint spread_row {A} (west east : four A -> A) (row : list (four A)) : list A :=
  match row with
  | [] => []
  | own :: rest => west own :: east own :: spread_row west east rest
  end.

Fixpoint spread {A} (g : grid (four A)) : grid A :=
  match g with
  | [] => []
  | row :: rest => spread_row north_west north_east row :: spread_row south_west south_east row :: spread rest
  end.

Lemma across_spread {A} (P : Z -> Z -> A -> Prop) size g x : forall y,
  across (all_four P size) (2 * size) x y g -> across P size x y (spread g).
Proof.
  assert (twice : forall x, x + size + size = x + 2 * size) by (intros; ring).
  induction g as [|row g IH]; [easy|]. intros y [here rest]. cbn [spread across along].
  rewrite twice. split; [|split; [|now apply IH]]; clear IH rest; revert x here;
    (induction row; [easy|]); intros x [(? & ? & ? & ?) ?]; cbn [spread_row along]; rewrite twice; auto.
Qed.

Definition cut {A} (from m : nat) (items : list A) : list A := firstn m (skipn from items).

Lemma along_cut {A} (P : Z -> A -> Prop) size m from : forall items x,
  along P size x items -> along P size (x + Z.of_nat from * size) (cut from m items).
Proof.
  unfold cut. induction from as [|from IH].
  - intros items x. rewrite Z.add_0_r. revert items x. induction m; intros [|] x; try easy.
    intros [? ?]. split; [easy|now apply IHm].
  - intros [|item items] x; [now destruct m|]. intros [_ ?%IH].
    now replace (x + _) with (x + size + Z.of_nat from * size) by lia.
Qed.

Definition crop {A} (left top m : nat) (g : grid A) : grid A := map (cut left m) (cut top m g).

Lemma across_crop {A} (P : Z -> Z -> A -> Prop) size left top m x y g : across P size x y g ->
  across P size (x + Z.of_nat left * size) (y + Z.of_nat top * size) (crop left top m g).
Proof.
  intros rows%(along_cut _ _ m top). unfold crop, across. revert rows. generalize (y + Z.of_nat top * size).
  induction (cut top m g); [easy|]. intros y' [? ?]. split; [now apply along_cut|auto].
Qed.

(* ---- Stages with their kinds ---- *)

Definition naming := label -> label -> label -> label -> four label.

Record counted_stage := { stage_of :> stage; kinds : naming; cells_in : Z -> label -> Z (* by time *) }.

Record exact (r : rule) (s : counted_stage) : Prop := {
  exact_sound : sound r s;
  exact_empty : forall t, cells_in s t empty = 0;
  exact_kinds : forall p x y a b c d t, 0 <= t < half s ->
    shows s p x y a -> shows s p (x + side s) y b ->
    shows s p x (y + side s) c -> shows s p (x + side s) (y + side s) d ->
    all_four (is_counted (after r t p) (half s) (cells_in s t)) (half s) (x + half s) (y + half s)
      (kinds s a b c d)
}.

(* At the lowest stage a quarter is a cell, and a live one has the seed's label. *)
Definition kind_of_cell (alive : bool) : label := if alive then seed else empty.
Definition is_live_kind (kind : label) : Z := match kind with seed => 1 | _ => 0 end.

Definition cell_kinds : naming := fun nw ne sw se =>
  match cells_of nw, cells_of ne, cells_of sw, cells_of se with
  | Some (_, _, _, a), Some (_, _, b, _), Some (_, c, _, _), Some (d, _, _, _) =>
      Four (kind_of_cell a) (kind_of_cell b) (kind_of_cell c) (kind_of_cell d)
  | _, _, _, _ => Four unknown unknown unknown unknown
  end.

Definition counted_cells (r : rule) : counted_stage :=
  {| stage_of := cell_stage r; kinds := cell_kinds; cells_in _ := is_live_kind |}.

Lemma counted_cells_exact r : exact r (counted_cells r).
Proof.
  split; [apply cell_stage_sound|easy|]. cbn [counted_cells stage_of kinds cells_in cell_stage half shows].
  change (side _) with 2. intros p x y a b c d t early. replace t with 0 by lia. unfold cell_kinds.
  assert (cell : forall x y, is_counted p 1 is_live_kind x y (kind_of_cell (p x y))).
  { intros x' y'. right. generalize (encloses_cell p x' y'). now destruct (p x' y'). }
  assert (nothing : all_four (is_counted p 1 is_live_kind) 1 (x + 1) (y + 1) (Four unknown unknown unknown unknown))
    by (repeat split; now left).
  destruct (cells_of a); [intros ->|easy]. destruct (cells_of b); [intros ->|easy].
  destruct (cells_of c); [intros ->|easy]. destruct (cells_of d); [intros ->|easy].
  replace (x + 2) with (x + 1 + 1) by ring. replace (y + 2) with (y + 1 + 1) by ring.
  repeat split; apply cell.
Qed.

Definition kinds_after (below : naming) (g : grid label) : grid label := spread (sweep below g).

Lemma kinds_after_sound r s p x y g t : exact r s -> 0 <= t < half s -> across (shows s p) (side s) x y g ->
  across (is_counted (after r t p) (half s) (cells_in s t)) (half s) (x + half s) (y + half s)
    (kinds_after (kinds s) g).
Proof.
  intros good early shown. apply across_spread.
  eapply across_move; [intros ? ? ? moved; exact moved|]. eapply across_sweep; [|exact shown].
  intros. now apply exact_kinds.
Qed.

Definition live_kinds : list label -> list label := filter (fun kind => negb (kind =? empty)%positive).

(* Most places are empty, and these pass over them without making anything. *)
Fixpoint gather_row (m : nat) (row rest : list label) : list label :=
  match m, row with
  | O, _ => rest
  | S _, [] => [unknown]
  | S less, empty :: later => gather_row less later rest
  | S less, kind :: later => kind :: gather_row less later rest
  end.

Fixpoint gather_rows (n m left : nat) (g : grid label) : list label :=
  match n, g with
  | O, _ => []
  | S _, [] => [unknown]
  | S less, row :: later => gather_row m (skipn left row) (gather_rows less m left later)
  end.

(* The kinds in m by m places of a grid, without the empty ones. *)
Definition gather (m left top : nat) (g : grid label) : list label := gather_rows m m left (skipn top g).

Lemma gather_row_known rest m : forall row, all_known (gather_row m row rest) = true ->
  length (firstn m row) = m /\ all_known rest = true /\ gather_row m row rest = live_kinds (firstn m row) ++ rest.
Proof.
  induction m as [|m IH]; [easy|]. intros [|[kind|kind|] row]; [easy|..]; cbn [gather_row firstn length];
    [intros [_ (-> & ? & ->)%IH]%andb_true_iff..|intros (-> & ? & ->)%IH]; easy.
Qed.

Lemma gather_known m left top g : all_known (gather m left top g) = true ->
  is_square m (crop left top m g) = true /\ gather m left top g = flat_map live_kinds (crop left top m g).
Proof.
  unfold gather, is_square, crop. change (cut top m g) with (firstn m (skipn top g)). generalize (skipn top g).
  assert (rows : forall n rest, all_known (gather_rows n m left rest) = true ->
    let part := map (cut left m) (firstn n rest) in
    length part = n /\ forallb (fun row => (length row =? m)%nat) part = true /\ gather_rows n m left rest = flat_map live_kinds part).
  { induction n as [|n IH]; [easy|]. intros [|row rest]; [easy|]. cbn [gather_rows firstn map length forallb flat_map].
    intros (width & (-> & -> & same)%IH & ->)%gather_row_known. rewrite same. unfold cut at 1. now rewrite width, Nat.eqb_refl. }
  intros rest (-> & -> & ->)%rows. now rewrite Nat.eqb_refl.
Qed.

Lemma gather_sound p size weight m left top x y g : 0 < size -> weight empty = 0 ->
  across (is_counted p size weight) size x y g -> all_known (gather m left top g) = true ->
  encloses p (x + Z.of_nat left * size) (y + Z.of_nat top * size) (Z.of_nat m * size) (Z.of_nat m * size)
    (sum weight (gather m left top g)).
Proof.
  intros positive void shown%(across_crop _ _ left top m) whole. destruct (gather_known _ _ _ _ whole) as [square plain].
  revert whole. rewrite plain. unfold live_kinds.
  rewrite flat_map_concat_map, concat_filter_map. set (keep := filter (fun kind => negb (kind =? empty)%positive)).
  assert (same : forall row, sum weight (keep row) = sum weight row /\ all_known (keep row) = all_known row).
  { induction row as [|[] row [sums known]]; simpl; rewrite ?void, ?sums, ?known; easy. }
  destruct (same (concat (crop left top m g))) as [sums knowns]. intros known.
  refine (eq_ind_r _ _ sums). apply encloses_grid; [easy..|]. now rewrite <- knowns.
Qed.

(* ---- Counters ---- *)

Record level := { layer_of :> layer; names : table (four label); rows : table (list (list label)) }.

Definition kinds_in (known : table (four label)) : naming := fun a b c d =>
  match a, b, c, d with
  | empty, empty, empty, empty => Four empty empty empty empty
  | _, _, _, _ => match find known [a; b; c; d] with Some own => own | None => Four unknown unknown unknown unknown end
  end.

(* By digit. *)
Definition rows_of (up : level) (kind : label) : list (list label) :=
  match kind, find (rows up) [kind] with
  | empty, _ | _, None => []
  | _, Some own => own
  end.

Definition row_of (up : level) (digit : Z) (kind : label) : list label := nth (Z.to_nat digit) (rows_of up kind) [].

(* What makes up the quarters of a block, whose image has become g in so many steps. Only the
   middle of g is named, as the rest would cost more than the middle does. *)
Definition children (below : naming) (m steps : nat) (g : grid label) : four (list label) :=
  let margin := Nat.div2 (m - S steps) in
  let all := kinds_after below (crop margin margin (m + 2) g) in
  let near := (m - S steps - 2 * margin)%nat in let far := (near + m)%nat in
  Four (gather m near near all) (gather m far near all) (gather m near far all) (gather m far far all).

Definition check_quarter (up : level) (steps : nat) (kind : label) (found : list label) : bool :=
  all_known found && equal_keys found (nth steps (rows_of up kind) []).

Fixpoint check_steps (below : results) (named : naming) (up : level) (own : four label)
    (left steps : nat) (g : grid label) : bool :=
  match left with
  | O => true
  | S left' =>
      let found := children named (factor up) steps g in
      check_quarter up steps (north_west own) (north_west found) &&
      check_quarter up steps (north_east own) (north_east found) &&
      check_quarter up steps (south_west own) (south_west found) &&
      check_quarter up steps (south_east own) (south_east found) &&
      check_steps below named up own left' (S steps) (sweep below g)
  end.

Definition check_kinds (below : results) (named : naming) (up : level) (block : list label) (own : four label) :=
  match block with
  | [a; b; c; d] => check_steps below named up own (factor up) 0 (joined up a b c d)
  | _ => false
  end.

Definition check_counter (below : results) (named : naming) (up : level) : bool :=
  check_kinds below named up [empty; empty; empty; empty] (Four empty empty empty empty) &&
  all_entries (check_kinds below named up) (names up).

Definition climb (s : counted_stage) (up : level) : counted_stage := {|
  stage_of := lift s up;
  kinds := kinds_in (names up);
  cells_in t kind := sum (cells_in s (t mod half s)) (row_of up (t / half s) kind)
|}.

Lemma check_steps_later below named up own g steps : forall left,
  check_steps below named up own (steps + left) 0 g = true ->
  check_steps below named up own left steps (run below steps g) = true.
Proof.
  induction steps as [|steps IH]; [easy|]. intros left. rewrite Nat.add_succ_comm.
  now intros [_ ?]%IH%andb_true_iff.
Qed.

Lemma climb_exact r (s : counted_stage) (up : level) : exact r s ->
  check_layer (result s) up = true -> check_counter (result s) (kinds s) up = true -> exact r (climb s up).
Proof.
  intros good layered [void all]%andb_true_iff. pose proof (exact_sound _ _ good) as lower.
  pose proof (half_positive _ _ lower) as positive. split; [now apply lift_sound| |].
  { intros t. cbn [climb cells_in]. unfold row_of. cbn [rows_of]. now destruct (Z.to_nat _). }
  intros p x y a b c d t early nw ne sw se. cbn [climb kinds].
  assert (kinds_in (names up) a b c d = Four unknown unknown unknown unknown \/
          check_kinds (result s) (kinds s) up [a; b; c; d] (kinds_in (names up) a b c d) = true)
    as [->|checked]; [|repeat split; now left|].
  { unfold kinds_in. destruct (find (names up) [a; b; c; d]) eqn:found;
      [apply (find_all _ _ _ _ all) in found|]; destruct a, b, c, d; auto. }
  pose proof (joined_sound s up layered p x y a b c d nw ne sw se) as shown. clear nw ne sw se void all.
  cbn [climb stage_of half lift cells_in] in *. set (steps := Z.to_nat (t / half s)).
  pose proof (Z.mod_pos_bound t _ positive) as rest. pose proof (Z.div_mod t (half s)) as parts.
  assert (few : 0 <= t / half s < Z.of_nat (factor up)) by (split; [apply Z.div_pos|apply Z.div_lt_upper_bound]; lia).
  set (margin := Nat.div2 (factor up - S steps)).
  apply (run_sound r _ _ _ _ _ steps lower), (across_crop _ _ margin margin (factor up + 2)),
    (kinds_after_sound r _ _ _ _ _ _ good rest) in shown.
  rewrite after_after in shown by nia. replace (_ + t mod half s) with t in shown by (unfold steps; rewrite Z2Nat.id; lia).
  unfold check_kinds in checked. replace (factor up) with (steps + S (factor up - S steps))%nat in checked by lia.
  apply check_steps_later in checked. cbn [check_steps] in checked. rewrite !andb_true_iff in checked.
  assert (quarter : forall left top kind x' y',
    check_quarter up steps kind (gather (factor up) left top
      (kinds_after (kinds s) (crop margin margin (factor up + 2) (run (result s) steps (joined up a b c d))))) = true ->
    x' = x + Z.of_nat (S steps + 2 * margin + left) * half s -> y' = y + Z.of_nat (S steps + 2 * margin + top) * half s ->
    is_counted (after r t p) (Z.of_nat (factor up) * half s)
      (fun kind => sum (cells_in s (t mod half s)) (row_of up (t / half s) kind)) x' y' kind).
  { intros left top kind x' y' [known same%equal_keys_sound]%andb_true_iff -> ->. right.
    unfold row_of. fold steps. rewrite <- same.
    apply (gather_sound _ _ _ _ _ _ _ _ _ positive (exact_empty r s good _) shown) in known. unfold side in known.
    assert (place : forall from n, from + Z.of_nat (S steps + 2 * margin + n) * half s =
      from + Z.of_nat steps * half s + Z.of_nat margin * (2 * half s) + half s + Z.of_nat n * half s) by (clear; lia).
    now rewrite !place. }
  destruct checked as [[[[nw ne] sw] se] _].
  assert (near : (S steps + 2 * margin + (factor up - S steps - 2 * margin) = factor up)%nat)
    by (pose proof (Nat.div2_odd (factor up - S steps)); lia).
  repeat split; [eapply quarter; [exact nw|..]|eapply quarter; [exact ne|..]|eapply quarter; [exact sw|..]|eapply quarter; [exact se|..]];
    fold margin; rewrite ?(Nat.add_assoc _ _ (factor up)), near; clear; lia.
Qed.

(* Levels are listed from the lowest. *)
Definition layers (levels : list level) : list layer := map layer_of levels.
Definition stack (s : counted_stage) (levels : list level) : counted_stage := fold_left climb levels s.

Fixpoint check_counters (below : results) (named : naming) (levels : list level) : bool :=
  match levels with
  | [] => true
  | up :: rest => check_counter below named up && check_counters (look_up (blocks up)) (kinds_in (names up)) rest
  end.

Lemma stack_stage levels : forall s, stage_of (stack s levels) = tower s (layers levels).
Proof. induction levels as [|up levels IH]; [easy|]. intros s. apply (IH (climb s up)). Qed.

Lemma stack_exact r levels : forall s, exact r s -> check_tower (result s) (layers levels) = true ->
  check_counters (result s) (kinds s) levels = true -> exact r (stack s levels).
Proof.
  induction levels as [|up levels IH]; [easy|]. intros s good [? ?]%andb_true_iff [? ?]%andb_true_iff.
  apply (IH (climb s up)); [now apply climb_exact|easy..].
Qed.
