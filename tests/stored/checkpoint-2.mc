[M2] (hashlife 0.1.0)
#R Trail
#G 5
#C hashlife checkpoint 2 rule b102e1fb2379d7c9 start 12f00b887b6e87bd state aee031f5c2534a62
1 0 0 2 2
1 0 0 2 1
2 0 0 1 1
2 0 0 2 0
3 0 0 3 4
4 0 0 5 0
5 0 0 6 0
6 0 7 0 0
