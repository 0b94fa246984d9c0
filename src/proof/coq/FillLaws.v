(* Finds from which step on, and with which period, each level is regular. Nothing here is trusted. *)
From Hashlife Require Import Life Tables Stages Quarters Inventories Cycles Laws.

Definition one_level_down (up : level) (upper : list inventory) : list inventory :=
  flat_map (fun items => map (fun d => tidy (descend up (Z.of_nat d) items)) (seq 0 (factor up))) upper.

(* One number stands for an inventory. *)
Definition digest : inventory -> Z := worth (fun kind => Zpos (kind * kind * kind)).

Fixpoint last_misfit (a b c d : list Z) (next found : Z) : Z :=
  match a, b, c, d with
  | w :: a, x :: b, y :: c, z :: d => last_misfit a b c d (next + 1) (if z - w =? 3 * (y - x) then found else next)
  | _, _, _, _ => found
  end.

Definition onset_for (digests : list Z) (period : Z) : Z :=
  let later := skipn (Z.to_nat period) in
  last_misfit digests (later digests) (later (later digests)) (later (later (later digests))) 1 0.

(* With the first of the periods that has an onset which is early enough. *)
Definition series_of (items : list inventory) (periods : list Z) (is_early : Z -> Z -> bool) : series :=
  let digests := map digest items in
  let period := match List.find (fun period => is_early (onset_for digests period) period) periods with
                | Some period => period | None => 0 end in
  let from := onset_for digests period in
  Build_series from period (firstn (Z.to_nat (from + 3 * period)) items).

Definition up_to (n : Z) : list Z := snd (Z.iter n (fun '(k, later) => (k - 1, k :: later)) (n, [])).

Definition series_below (up : level) (upper : series) : series :=
  let longest := size up * cadence upper in
  series_of (one_level_down up (known upper)) (filter (fun period => longest mod period =? 0) (up_to longest))
    (fun from _ => from <=? size up * onset upper).

(* Those below each level. *)
Fixpoint all_series_below (levels : list level) (top : series) : list series :=
  match levels with
  | [] => []
  | up :: rest => let above := all_series_below rest top in series_below up (hd top above) :: above
  end.

Fixpoint first_inventories (fuel : nat) (c : counted) (count : nat) (sofar : list inventory) : list inventory :=
  match fuel with
  | S less => if (count <=? length sofar)%nat then sofar else first_inventories less c count
      (fold_right (fun up upper => one_level_down up (firstn (Nat.div2 count) upper)) sofar (cycle_levels c))
  | O => sofar
  end.

(* Looks at twice as many steps each time, until the cycle confirms what they show. *)
Fixpoint cycle_series (fuel : nat) (c : counted) (count : Z) (sofar : list inventory) : series * list series :=
  let items := first_inventories 32 c (Z.to_nat count) sofar in
  let top := series_of items (up_to (count / 6)) (fun from period => 2 * (from + 3 * period) <=? count) in
  let between := tl (all_series_below (cycle_levels c) top) in
  match fuel with
  | S less => if is_proper top && check_links (cycle_levels c) top between top then (top, between)
              else cycle_series less c (2 * count) items
  | O => (top, between)
  end.

Definition regularity_of (c : counted) : regularity :=
  let (top, between) := cycle_series 13 c 32 [at_first c] in
  let lower := all_series_below (tile_levels c) top in
  Build_regularity (hd top lower) (tl lower) top between.
